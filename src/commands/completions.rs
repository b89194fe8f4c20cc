//! `completions`.

use crate::exit::Status;
use crate::output::Output;
use setrograde_probe::Result;

const EXAMPLES: &str = "\
Examples:
  source <(setrograde completions bash)
  setrograde completions zsh > ~/.zfunc/_setrograde
  setrograde completions fish > ~/.config/fish/completions/setrograde.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Arguments {
    pub fn run(&self, program: &mut clap::Command) -> Result<Status> {
        // The generator panics if a write fails, which one to memory cannot.
        let mut script = Vec::new();
        let name = program.get_name().to_owned();
        clap_complete::generate(self.shell, program, name, &mut script);
        let mut output = Output::new();
        output.bytes(&script).and_then(|()| output.flush()).map(|()| Status::SUCCESS)
    }
}
