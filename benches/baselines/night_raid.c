/* tests/cases/night-raid.toml alone, every number fixed at compile time, one thread, counting wins only:
 * what a general engine is measured against. Build with `cc -O3`. Usage: night_raid BATTLES */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRED, SALLY, ASH, HEROES };
enum { ZOMBIE, WITCH, DRAGON, FOES };
static const int HIT_POINTS[] = {60, 40, 50}, ARMOR_AVOID[] = {10, 35, 15};
static const int SIZE_AVOID[] = {10, 15, 0}, BARE[] = {6, 6, 9}, ARMED[] = {12, 18, 18};

typedef struct {
    int hero[HEROES]; /* hit points plus durability */
    int foe[FOES], exposed[FOES], prepared, potions;
} Battle;

static uint64_t counter = 1;

static inline uint32_t below(uint32_t bound) {
    uint64_t z = (counter += 0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z >> 32) * bound >> 32;
}

/* Both turn functions return whether the turn ended the battle. */
static inline int hero_turn(Battle *b, int who) {
    if (b->hero[who] <= 0) return 0;
    if (who == ASH && b->potions && 4 * b->hero[ASH] <= HIT_POINTS[ASH]) {
        b->potions--, b->hero[ASH] += 25;
        return 0;
    }
    if (who == SALLY) {
        if (!b->prepared) return b->prepared = 1, 0;
        b->prepared = below(2);
    }
    int target = -1;
    for (int f = 0; f < FOES; f++)
        if (b->foe[f] > 0 && (target < 0 || b->foe[f] < b->foe[target])) target = f;
    if (who == ASH && !b->exposed[target]) {
        b->exposed[target] = 1;
        return 0;
    }
    if (who != SALLY && (int)below(100) < SIZE_AVOID[target]) return 0;
    b->foe[target] -= who == FRED    ? (b->exposed[target] ? 10 : 6)
                      : who == SALLY ? 12 << (target == ZOMBIE)
                                     : (int)(below(6) + below(6) + 6) << (target == WITCH);
    return b->foe[0] <= 0 && b->foe[1] <= 0 && b->foe[2] <= 0;
}

static inline int foe_turn(Battle *b, int who) {
    if (b->foe[who] <= 0) return 0;
    int living[HEROES], count = 0;
    for (int h = 0; h < HEROES; h++) living[count] = h, count += b->hero[h] > 0;
    int target = living[below(count)];
    if (b->hero[target] > HIT_POINTS[target] && (int)below(100) < ARMOR_AVOID[target]) return 0;
    b->hero[target] -= below(2) ? ARMED[who] : BARE[who];
    return count == 1 && b->hero[target] <= 0;
}

static int party_wins(void) {
    Battle b = {.hero = {100, 60, 70}, .foe = {80, 90, 100}, .potions = 1};
    int party_first = below(2);
    for (;;)
        for (int slot = 0; slot < HEROES; slot++) {
            if (party_first && hero_turn(&b, slot)) return 1;
            if (foe_turn(&b, slot)) return 0;
            if (!party_first && hero_turn(&b, slot)) return 1;
        }
}

int main(int argc, char **argv) {
    long battles = argc > 1 ? atol(argv[1]) : 1000000, wins = 0;
    for (long i = 0; i < battles; i++) wins += party_wins();
    printf("%.6f\n", (double)wins / battles);
}
