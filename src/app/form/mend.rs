//! Opens one move or rule of a creature, for an entry of its stat block that was not wholly read.

use super::Form;
use super::known::Known;
use super::walked::Walked;
use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{MoveKind, MoveSpec, Step};
use crate::domain::model::rules::Rule;
use crate::view::Quote;

/// Edits its move of the same name as `blank`, or else `blank`, and hands back the member with that.
pub fn mend_move<S: Screen>(
    cx: &mut Context<'_, S>,
    content: &Content,
    mut member: Member,
    blank: MoveSpec,
    quote: Quote,
    then: impl FnOnce(Member) -> S::Command + 'static,
) {
    let mut moves = member.moves().into_owned();
    let place = moves.iter().position(|own| own.name == blank.name);
    let start = place.map_or(blank, |place| moves[place].clone());
    let known = Known::new(content, &member, place).quoting(quote);
    cx.ask(Form::new(Walked { start, known }), move |spec: MoveSpec| {
        match place {
            Some(place) => {
                let (old, new) =
                    (Step::Own(moves[place].name.clone()), Step::Own(spec.name.clone()));
                moves[place] = spec;
                for own in &mut moves {
                    if let MoveKind::Steps(steps) = &mut own.kind {
                        steps
                            .iter_mut()
                            .filter(|step| **step == old)
                            .for_each(|step| *step = new.clone());
                    }
                }
            }
            None => moves.insert(0, spec),
        }
        member.traits_mut().moves = Some(moves);
        then(member)
    });
}

/// The same, for a rule.
pub fn mend_rule<S: Screen>(
    cx: &mut Context<'_, S>,
    content: &Content,
    mut member: Member,
    blank: Rule,
    quote: Quote,
    then: impl FnOnce(Member) -> S::Command + 'static,
) {
    let rules = &member.traits().rules;
    let place = rules.iter().position(|own| own.name == blank.name);
    let start = place.map_or(blank, |place| rules[place].clone());
    let known = Known::new(content, &member, None).quoting(quote);
    cx.ask(Form::new(Walked { start, known }), move |rule: Rule| {
        match place {
            Some(place) => member.traits_mut().rules[place] = rule,
            None => member.traits_mut().rules.push(rule),
        }
        then(member)
    });
}
