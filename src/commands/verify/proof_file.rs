//! `verify --proof`.

use crate::exit::Status;
use crate::input;
use crate::output::print;
use setrograde_games::quote;
use setrograde_probe::Result;
use setrograde_schema::{Json, ProofVerdict};
use setrograde_verify::strategy::{MOST_BYTES, Proof};
use std::path::Path;

pub fn check(path: &Path, as_json: bool) -> Result<Status> {
    let proof = Proof::parse(&input::read_all(path, MOST_BYTES)?)?;
    let flaw = proof.check().err();
    let nodes = proof.graphs.iter().map(|graph| graph.nodes.len()).sum();
    let Proof { game, position, value, .. } = &proof;
    let printed = match &flaw {
        _ if as_json => {
            let [game, position] = [game, position].map(String::clone);
            print(
                ProofVerdict {
                    passed: flaw.is_none(),
                    flaw: flaw.clone(),
                    game,
                    position,
                    value: value.clone(),
                    nodes,
                }
                .to_json(),
            )
        }
        None => {
            print(format!("{game} {}: the side to move has {value}, shown in {nodes} nodes\npassed", quote(position)))
        }
        Some(flaw) => print(format!("FAILED {flaw}\nfailed")),
    };
    if flaw.is_none() { printed.map(|()| Status::SUCCESS) } else { Ok(Status::DAMAGED) }
}
