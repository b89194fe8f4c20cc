use crate::program::{built, run};

fn commands() -> Vec<String> {
    let help = run(built(&[]).path(), "--help").ok();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect()
}

#[test]
fn every_command_has_an_example_and_a_place_in_the_manual() {
    let (folder, commands) = (built(&[]), commands());
    assert!(commands.len() > 10, "{commands:?}");
    for name in commands {
        let help = run(folder.path(), &format!("{name} --help")).ok();
        assert!(
            help.split("\nExample").nth(1).is_some_and(|rest| rest.contains(&format!("setrograde {name}"))),
            "{help}"
        );
        assert!(include_str!("../../docs/commands.md").contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(run(built(&[]).path(), &format!("completions {shell}")).ok().contains("per-side"));
    }
    run(built(&[]).path(), "completions cmd").fails(2, "bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_games_options_and_values() {
    let folder = built(&[]);
    std::fs::write(folder.path().join("script"), run(folder.path(), "completions bash").ok()).unwrap();
    let complete = r#"source ./script; COMP_WORDS=(setrograde "$@"); COMP_CWORD=$#
        _setrograde setrograde "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("bu", "build"),
        ("build int", "international"),
        ("build checkers --per", "--per-side"),
        ("build checkers --metric d", "dtc dtw"),
        ("probe bridge --strain N", "NT"),
    ] {
        let mut bash = std::process::Command::new("bash");
        let output = bash.current_dir(&folder).args(["-c", complete, "bash"]).args(typed.split(' ')).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered);
    }
}
