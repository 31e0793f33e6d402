//! Offering a ready set of moves: a build of a hero's class, or the signature of a creature's type.

use crate::app::dialog::Menu;
use crate::domain::model::content::Content;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::move_set::MoveSet;
use crate::domain::text::counted;

/// Those that suit it. A creature whose type is left to roll is offered all of its family's.
pub fn sets_for<'a>(content: &'a Content, member: &Member) -> Vec<&'a MoveSet> {
    let whom: Vec<String> = match &member.who {
        Who::Hero(hero) => vec![hero.fighter().class().name().into()],
        Who::Creature(spec) => {
            let Some(family) = spec.family() else { return Vec::new() };
            let types = family.types().enumerate();
            let types = types.filter(|(place, _)| spec.stated.kind.is_none_or(|own| own == *place));
            let boss = (spec.stated.boss == Some(true)).then(|| format!("{} boss", family.name()));
            boss.into_iter().chain(types.map(|(_, name)| name.into())).collect()
        }
    };
    whom.iter().flat_map(|whom| content.move_sets_for(whom)).collect()
}

/// Each answer is the member as it would then be.
pub fn set_menu(content: &Content, member: &Member) -> Menu<Box<Member>> {
    let changed = |edit: &dyn Fn(&mut Member)| {
        let mut member = Box::new(member.clone());
        // A rest cannot refill what is gone.
        let traits = member.traits_mut();
        traits.regains.clear();
        traits.refreshes.clear();
        edit(&mut member);
        member
    };
    let mut menu = Menu::new("A set of moves");
    for set in sets_for(content, member) {
        menu = menu.entry(&set.name, &set.about, changed(&|it| set.give_to(it.traits_mut())));
    }
    let Some(listed) = &member.traits().moves else { return menu };
    let basic = changed(&|it| (it.traits_mut().moves, it.traits_mut().pools) = (None, Vec::new()));
    menu.entry("None", "only the basic moves", basic)
        .saying(format!("It takes the place of its {}.", counted(listed.len() as u32, "move")))
}
