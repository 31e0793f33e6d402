<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5" auto_indent="NO">
<spell><name>Mist</name><level>1</level><text>It is damp.</text></spell>
<monster>
<name>Reed Warden</name><size>L</size><type>fey</type><ac>15 (natural armor)</ac><hp>90 (12d10+24)</hp><speed>walk 30 ft., fly 40 ft.</speed>
<str>16</str><dex>12</dex><con>14</con><int>10</int><wis>16</wis><cha>8</cha><save>Con +5, Wis +6</save><skill/><vulnerable></vulnerable>
<resist>cold; bludgeoning, piercing, and slashing from nonmagical attacks</resist><conditionImmune>poisoned</conditionImmune><cr>6</cr>
<trait><name>Source</name><text>The Mill p. 4</text></trait>
<trait><name>Legendary Resistance</name><recharge>2/DAY</recharge><text>If the warden fails a saving throw, it can choose to succeed instead.</text></trait>
<trait><name>Spellcasting</name><text>The warden is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 14). It has these spells prepared:</text><text/>
<text>&#8226; Cantrips (at will): sacred flame</text><text>• 1st level (4 slots): guiding bolt</text><text>• 1/day each: fireball</text></trait>
<action><name>Multiattack</name><text>The warden makes two Staff attacks.</text></action>
<action><name>Staff</name><text>Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) bludgeoning damage, or 7 (1d8 + 3) bludgeoning damage if used with two hands.</text><attack>One Handed|+6|1d6+3</attack><attack>Two Handed|+6|1d8+3</attack></action>
<action><name>Thorn</name><text><![CDATA[Ranged Spell Attack: +6 to hit, range 60 ft., one target. Hit: 10 (2d6 + 3) piercing damage plus 2 poison damage.]]></text></action>
<action><name>Hail</name><recharge>D5</recharge><text>Each creature in a 30-foot cone must make a DC 13 Dexterity saving throw, taking 21 (6d6) cold damage on a failed save, or half as much damage on a successful one.</text><attack>Hail||6d6</attack></action>
<action><name>Snare (Bonus Action)</name><text>One creature within 30 feet must succeed on a DC 14 Strength saving throw or be knocked prone.</text></action>
<reaction><name>Parry</name><text>The warden adds 2 to its AC against one melee attack that would hit it.</text></reaction>
<legendary><name>Legendary Actions (2/Turn)</name><recharge>2/TURN</recharge><text>It chooses from those below.</text></legendary>
<legendary><name>Lash (Costs 2 Actions)</name><text>The warden makes one Thorn attack.</text></legendary>
<legendary category="lair"><name>Mire</name><text>One creature within 60 feet must succeed on a DC 14 Dexterity saving throw or take 7 (2d6) acid damage.</text></legendary>
<spells>Sacred Flame, Guiding Bolt, Fireball</spells><slots>1,4</slots><description>It guards the reeds.</description>
</monster>
</compendium>
