//! What balancing and sweeping cost, in single solutions.

use skirmish::internals::analysis::{Axis, Cancel, Knob, balance, presets, sweep};

use crate::measure::{Result, bundled, medians, row, timed};
use crate::speed::against;

pub fn balance_and_sweep() -> Result<()> {
    balancing()?;
    sweeping("dragon-duel", "Dragon.health", "20..219")?;
    sweeping("dragon-duel", "Fred.dodge", "0..80")?;
    sweeping("night-raid", "Dragon.health", "60..150:10")
}

fn balancing() -> Result<()> {
    let (duel, cancel, [_, per_point]) = (bundled("dragon-duel")?, Cancel::default(), presets());
    let (health, options) = (Knob::find(&duel, "Dragon.health")?, per_point.threads(1));
    let run =
        |span, target| timed(|| balance(&duel, health, span, target, &options, &cancel, drop));
    let range = Some("40..90".parse()?);
    let [single, near, far, every] = medians([
        // Forty in a row take about as long as a balance, and so meet as many interruptions.
        &mut || Ok(timed(|| (0..40).try_for_each(|_| duel.odds_with(&options).map(drop)))? / 40.0),
        &mut || run(None, 0.6),
        &mut || run(None, 0.05),
        &mut || run(range, 0.6),
    ])?;
    for (how, seconds) in [("to 60%", near), ("to 5%", far), ("over 40..90", every)] {
        row(
            &format!("Balancing the dragon's health {how} on 1 thread, against one solution"),
            &format!("{}: {:.0} solutions", against(seconds, single), seconds / single),
            "at most 40",
            seconds / single <= 40.0,
        );
    }
    Ok(())
}

fn sweeping(name: &str, path: &str, span: &str) -> Result<()> {
    let (scenario, cancel, [_, options]) = (bundled(name)?, Cancel::default(), presets());
    let axis = Axis { knob: Knob::find(&scenario, path)?, span: span.parse()? };
    let on =
        |threads| timed(|| sweep(&scenario, &[axis], &options.threads(threads), &cancel, |_| ()));
    let alone = |value| -> Result<()> {
        std::hint::black_box(axis.knob.apply(&scenario, value)?.odds_with(&options.threads(1))?);
        Ok(())
    };
    let mut one_by_one = || timed(|| axis.span.values().into_iter().try_for_each(alone));
    let [apart, one, two] = medians([&mut one_by_one, &mut || on(1), &mut || on(2)])?;
    let (cost, gain) = (one / apart, one / two);
    row(
        &format!("Sweeping `{path}={span}` of {name} on 1 thread, against its points one by one"),
        &format!("{}: {cost:.2} times; {gain:.2} times faster on 2", against(one, apart)),
        "at most 1; uses both cores",
        cost < 1.005 && gain > 1.5,
    );
    Ok(())
}
