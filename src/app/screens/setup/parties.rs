//! Adding a party by its name, and saving one.

use super::Setup;
use super::commands::Command;
use crate::app::context::Context;
use crate::app::dialog::{Menu, Prompt};
use crate::app::errand::FileTask;
use crate::domain::model::party::{Party, name_list};
use crate::domain::model::scenario::Side;
use crate::domain::text::check_new_name;

impl Setup {
    pub(super) fn offer_parties(parties: Vec<Party>, cx: &mut Context<'_, Self>) {
        let menu = Menu::new("Which party?").saying("P in Setup saves a party of your own.");
        cx.offer(parties.into_iter().fold(menu, |menu, Party { name, members }| {
            menu.entry(name, name_list(&members), Command::AddParty(members))
        }));
    }

    pub(super) fn ask_for_party_name(&self, cx: &mut Context<'_, Self>) {
        if self.terms.scenario.sides[Side::Party as usize].is_empty() {
            return cx.warn("There is nobody in the party to save.");
        }
        cx.offer(Prompt::new("Save the party", "Its name:", "", |name| {
            let checked = check_new_name(name).map_err(|error| format!("A name {error}."));
            checked.map(|()| Command::SaveParty { name: name.trim().into(), replace: false })
        }));
    }

    pub(super) fn save_party(&self, name: String, replace: bool, cx: &mut Context<'_, Self>) {
        let members = self.terms.scenario.sides[Side::Party as usize].clone();
        cx.store(FileTask::SaveParty { party: Party { name, members }, replace });
    }

    pub(super) fn ask_to_replace_party(name: String, cx: &mut Context<'_, Self>) {
        let question = format!("Replace the saved party {name}?");
        let yes = Command::SaveParty { name, replace: true };
        cx.offer(Menu::new(question).keyed('n', "No", "", Command::AskForPartyName).keyed(
            'y',
            "Replace it",
            "",
            yes,
        ));
    }
}
