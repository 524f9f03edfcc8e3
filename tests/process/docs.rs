//! Keeps the manual true: its commands run, its links resolve, and it explains every refusal.
//!
//! In a `console` block, `$ ` starts a command and a trailing backslash continues it. The lines
//! below it are its stdout and stderr: `[..]` matches any text within a line, and `...` any number
//! of lines. With no output shown, only the exit status is checked. That must be 0, unless the last
//! line is `[exit N]`. Each page has one bash and one scratch folder.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_in(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The README, and every page in `folders`.
fn pages(folders: &[&str]) -> Vec<PathBuf> {
    let pages = folders.iter().flat_map(|folder| files_in(&root().join(folder), "md"));
    pages.chain([root().join("README.md")]).collect()
}

fn name(path: &Path) -> String {
    path.strip_prefix(root()).unwrap_or(path).display().to_string()
}

/// The numbered lines of the fenced blocks in `language` or, for `None`, those outside all blocks.
/// A block's closing fence is kept, to mark its end.
fn lines_in<'a>(text: &'a str, language: Option<&str>) -> Vec<(usize, &'a str)> {
    let (mut block, mut lines) = (None, Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        if block == language {
            lines.push((number, line));
        }
        if let Some(opened) = line.trim().strip_prefix("```") {
            block = block.is_none().then_some(opened.trim());
        }
    }
    lines
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// The stories are written for bash.
#[cfg(unix)]
mod stories {
    use std::{
        env,
        process::{Command, Stdio},
        thread,
    };

    use super::*;

    #[derive(Default)]
    struct Example<'a> {
        line: usize,
        command: String,
        output: Vec<&'a str>,
        status: i32,
    }

    fn examples(text: &str) -> Result<Vec<Example<'_>>, String> {
        let mut examples: Vec<Example> = Vec::new();
        let mut is_open = false;
        for (line, text) in lines_in(text, Some("console")) {
            match (examples.last_mut().filter(|_| is_open), text.strip_prefix("$ ")) {
                _ if text.trim().starts_with("```") => is_open = false,
                (Some(last), _) if last.command.ends_with('\\') => {
                    last.command.extend(["\n", text]);
                }
                (_, Some(command)) => {
                    examples.push(Example { line, command: command.into(), ..Example::default() });
                    is_open = true;
                }
                (Some(last), None) => last.output.push(text),
                (None, None) if text.trim().is_empty() => {}
                (None, None) => return Err(format!("{line}: no `$ command` comes before this")),
            }
        }
        for Example { output, status, .. } in &mut examples {
            drop_blank_end(output);
            let exit = |line: &&str| line.strip_prefix("[exit ")?.strip_suffix(']')?.parse().ok();
            if let Some(exit) = output.last().and_then(exit) {
                *status = exit;
                output.pop();
                drop_blank_end(output);
            }
        }
        Ok(examples)
    }

    fn drop_blank_end(lines: &mut Vec<&str>) {
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    }

    fn line_matches(pattern: &str, line: &str) -> bool {
        let Some((start, pattern)) = pattern.split_once("[..]") else { return pattern == line };
        line.strip_prefix(start).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|end| line_matches(pattern, end))
        })
    }

    fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
        match (patterns, lines) {
            ([], _) => lines.is_empty(),
            ([gap, patterns @ ..], _) if gap.trim() == "..." => {
                (0..=lines.len()).any(|at| lines_match(patterns, &lines[at..]))
            }
            ([pattern, patterns @ ..], [line, lines @ ..]) => {
                line_matches(pattern.trim_end(), line.trim_end()) && lines_match(patterns, lines)
            }
            (_, []) => false,
        }
    }

    /// Each command's output and exit status. One that never finished has no status.
    fn run(examples: &[Example]) -> Vec<(String, Option<i32>)> {
        let scratch = tempfile::tempdir().unwrap();
        let (work, steps) = (scratch.path().join("work"), scratch.path().join("steps"));
        fs::create_dir(&work).unwrap();
        fs::create_dir(&steps).unwrap();
        std::os::unix::fs::symlink(root().join("fixtures"), work.join("fixtures")).unwrap();
        let mut script = String::new();
        for (at, example) in examples.iter().enumerate() {
            fs::write(steps.join(at.to_string()), &example.command).unwrap();
            // Sourced, so that the shell keeps what it sets, and an open quote spoils only itself.
            let step = format!("\"$DOCS_STEPS\"/{at}");
            script += &format!(". {step} >{step}.out 2>&1; echo $? >{step}.status\n");
        }
        let program = Path::new(env!("CARGO_BIN_EXE_warlog")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([program].into_iter().chain(env::split_paths(&path))).unwrap();
        Command::new("bash")
            .args(["-c", &script])
            .current_dir(&work)
            .env("PATH", path)
            .env("DOCS_STEPS", &steps)
            .env("WARLOG_HOME", scratch.path().join("home"))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("COLUMNS")
            .stdin(Stdio::null())
            .status()
            .expect("these tests need bash");
        let read = |at: usize, kind: &str| {
            let bytes = fs::read(steps.join(format!("{at}.{kind}"))).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        };
        (0..examples.len())
            .map(|at| (read(at, "out"), read(at, "status").trim().parse().ok()))
            .collect()
    }

    /// Each starts with its line's number.
    fn faults(text: &str) -> Vec<String> {
        let examples = match examples(text) {
            Ok(examples) => examples,
            Err(fault) => return vec![fault],
        };
        let fault = |(example, (output, status)): (&Example, (String, Option<i32>))| {
            let mut lines = output.lines().collect();
            drop_blank_end(&mut lines);
            let is_as_shown = example.output.is_empty() || lines_match(&example.output, &lines);
            (!is_as_shown || status != Some(example.status)).then(|| {
                format!(
                    "{}: $ {}\n--- expected, with exit {}\n{}\n--- actual, with exit {}\n{output}",
                    example.line,
                    example.command,
                    example.status,
                    example.output.join("\n"),
                    status.map_or("unknown: the shell had ended".into(), |code| code.to_string()),
                )
            })
        };
        examples.iter().zip(run(&examples)).filter_map(fault).collect()
    }

    #[test]
    fn every_command_does_what_its_page_shows() {
        let check = |page: PathBuf| {
            let faults = faults(&fs::read_to_string(&page).unwrap());
            faults.iter().map(|fault| format!("{}:{fault}", name(&page))).collect::<Vec<_>>()
        };
        let runs: Vec<_> =
            pages(&["docs"]).into_iter().map(|page| thread::spawn(move || check(page))).collect();
        assert_none(&runs.into_iter().flat_map(|run| run.join().unwrap()).collect::<Vec<_>>());
    }

    #[test]
    fn a_true_page_passes() {
        let page = "```console\n$ x=1; cd fixtures\n```\n```sh\n$ false\n```\n```console\n\
            $ echo a$x \\\n  b; echo c >&2; echo d\na[..] b\n...\nd\n\n\
            $ echo unchecked; ls conquest && (exit 3)\n[exit 3]\n```";
        assert_none(&faults(page));
    }

    #[test]
    fn a_false_page_fails() {
        for block in [
            "$ false",
            "$ true\n[exit 1]",
            "$ echo ab\na",
            "$ echo ab\n[..]a",
            "$ echo a; echo b\na",
            "$ echo a\n...\nb",
            "$ echo a; false\na",
            "$ echo 'open",
            "$ exit",
            "echo no prompt",
        ] {
            let faults = faults(&format!("```console\n{block}\n```"));
            assert!(faults.len() == 1 && faults[0].starts_with("2: "), "{block}: {faults:?}");
        }
    }
}

/// The anchors that a page's headings get.
fn anchors(text: &str) -> Vec<String> {
    let anchor = |(_, line): (usize, &str)| {
        let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        Some(kept.collect::<String>().replace(' ', "-"))
    };
    lines_in(text, None).into_iter().filter_map(anchor).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = percent_encoding::percent_decode_str(file).decode_utf8_lossy();
    let target = if file.is_empty() { page.into() } else { page.parent().unwrap().join(&*file) };
    let has_anchor = |text: String| anchors(&text).iter().any(|found| found == anchor);
    target.exists() && (anchor.is_empty() || fs::read_to_string(target).is_ok_and(has_anchor))
}

#[test]
fn every_relative_link_resolves() {
    let mut faults = Vec::new();
    for page in pages(&["docs", "schema"]) {
        let text = fs::read_to_string(&page).unwrap();
        for (number, line) in lines_in(&text, None) {
            let links = line.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
            for link in links.filter(|link| !link.contains(':') && !resolves(&page, link)) {
                faults.push(format!("{}:{number}: {link} leads nowhere", name(&page)));
            }
        }
    }
    assert_none(&faults);
}

/// cmd.exe takes `#` and single quotes literally, and PowerShell 5.1 changes what passes `>` or `|`.
#[test]
fn a_command_that_starts_with_warlog_or_cargo_works_in_any_shell() {
    let mut faults = Vec::new();
    for page in pages(&["docs"]) {
        let text = fs::read_to_string(&page).unwrap();
        for (number, line) in
            [Some("console"), Some("sh")].into_iter().flat_map(|kind| lines_in(&text, kind))
        {
            let is_ours =
                ["$ warlog ", "warlog ", "cargo "].iter().any(|start| line.starts_with(start));
            if is_ours && [" #", " '", " >", " |"].iter().any(|syntax| line.contains(syntax)) {
                faults.push(format!("{}:{number}: {line}", name(&page)));
            }
        }
    }
    assert_none(&faults);
}

fn is_code_character(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '/'
}

/// Any `area/rule` in lower case, whatever the area, unless it is a media type or a path.
fn is_code(literal: &str) -> bool {
    const MEDIA: &[&str] = &[
        "application/",
        "image/",
        "multipart/",
        "text/css",
        "text/csv",
        "text/html",
        "text/plain",
        "fixtures/",
        "db/",
    ];
    let is_word = |word: &str| word.len() > 1 && word.starts_with(|c: char| c.is_ascii_lowercase());
    literal.chars().all(is_code_character)
        && matches!(literal.split('/').collect::<Vec<_>>()[..], [a, b] if is_word(a) && is_word(b))
        && !MEDIA.iter().any(|media| literal.starts_with(media))
}

#[test]
fn every_refusal_code_is_explained() {
    let mut codes = BTreeSet::new();
    for file in files_in(&root().join("src"), "rs") {
        let source = fs::read_to_string(file).unwrap();
        codes.extend(source.split('"').filter(|piece| is_code(piece)).map(String::from));
    }
    assert!(codes.contains("ledger/late") && codes.contains("conquest/no-lane"), "{codes:?}");
    for page in files_in(&root().join("docs"), "md") {
        // A code in an example's output is shown, not explained.
        for (_, line) in lines_in(&fs::read_to_string(page).unwrap(), None) {
            for word in line.split(|c| !is_code_character(c)) {
                codes.remove(word);
            }
        }
    }
    assert_none(
        &codes.iter().map(|code| format!("docs/ never explains {code}")).collect::<Vec<_>>(),
    );
}
