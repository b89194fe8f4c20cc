//! `completions`.

use crate::exit::Status;
use crate::output::Output;
use clap::CommandFactory;
use setrograde::Result;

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
    pub fn run(&self) -> Result<Status> {
        // The generator panics if a write fails, which one to memory cannot.
        let (mut script, mut output) = (Vec::new(), Output::new());
        clap_complete::generate(self.shell, &mut crate::Arguments::command(), "setrograde", &mut script);
        output.bytes(&script).and_then(|()| output.flush()).map(|()| Status::SUCCESS)
    }
}
