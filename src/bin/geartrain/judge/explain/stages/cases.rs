//! The `cases` stage: each case is right alone, and some are not right in one input.

use super::Claim;
use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::problem::Test;

pub fn examine(lab: &Lab<'_>, test: &Test) -> anyhow::Result<Claim> {
    Ok(Claim::unless(
        lab.first_not_right(test.cases.clone())?,
        Finding::Cases,
    ))
}
