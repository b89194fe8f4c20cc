//! The program as a user runs it.

mod advice;
mod bridge;
mod bridge_forms;
mod copied_over;
#[path = "../damaging/mod.rs"]
mod damaging;
mod draughts;
mod draughts_builds;
mod draughts_search;
mod draw_rules;
mod estimates;
mod finite;
mod fit;
mod help;
mod hub;
mod long_builds;
#[cfg(unix)]
mod manual;
mod migration;
mod odds;
mod own_files;
mod program;
mod proofs;
mod records;
#[cfg(unix)]
mod repairs;
mod serve;
#[cfg(unix)]
mod sharing;
mod slurm_chain;
mod slurm_memory;
mod solve;
mod stats;
mod stored;
#[cfg(unix)]
mod surroundings;
