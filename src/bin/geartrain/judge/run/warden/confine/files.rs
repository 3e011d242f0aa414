//! The Landlock rules. Those of its first version, in Linux 5.13, are required, and later ones are
//! used where the kernel has them.

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, make_bitflags, path_beneath_rules,
};

use super::Confinement;

/// Whether Landlock keeps a signal among the programs that it confines, as it does from Linux 6.12.
pub fn guards_signals(confinement: &Confinement) -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    !confinement.acts_as_oldest_kernel && strict.scope(Scope::Signal).is_ok()
}

/// Confines the calling thread.
pub fn restrict(confinement: &Confinement) -> anyhow::Result<()> {
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort);
    let mut all = AccessFs::from_all(ABI::V1);
    if !confinement.acts_as_oldest_kernel {
        all = AccessFs::from_all(ABI::V3);
        ruleset = ruleset.handle_access(all)?.scope(Scope::Signal)?;
    }
    // geartrain itself opens names in this folder, so none may lead elsewhere or block.
    let special = make_bitflags!(AccessFs::{MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock});
    let writable = [&*confinement.writable, "/dev/null".as_ref()];
    let reading = AccessFs::from_read(ABI::V1);
    ruleset
        .create()?
        .add_rules(path_beneath_rules(writable, all & !special))?
        .add_rules(path_beneath_rules(&confinement.readable, reading))?
        .restrict_self()?;
    Ok(())
}
