//! Programs that read and write files, as some contests require. Each run has a folder of its own.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Program;

const INPUT_ENDINGS: [&str; 4] = [".in", ".inp", ".txt", ".dat"];
const OUTPUT_ENDINGS: [&str; 3] = [".out", ".ans", ".txt"];
const MOST_NAMES: usize = 16;
const LONGEST_NAME: usize = 60;
/// An interpreter or a large program is not searched for names.
const LARGEST_SEARCHED: u64 = 8 << 20;

pub struct Folder<'n> {
    folder: TempDir,
    inputs: &'n [String],
}

impl<'n> Folder<'n> {
    pub fn new(home: &Path, inputs: &'n [String], input: &str) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(home)?;
        inputs.iter().try_for_each(|name| std::fs::write(folder.path().join(name), input))?;
        Ok(Folder { folder, inputs })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The file that the program has written its answer to, if it has.
    pub fn output(&self) -> Option<PathBuf> {
        let names = self.path().read_dir().ok()?.flatten().filter_map(|it| it.file_name().into_string().ok());
        let is_output = |name: &String| !self.inputs.contains(name) && is_for_output(name);
        names.filter(is_output).min().map(|name| self.path().join(name)).filter(|path| path.is_file())
    }
}

fn is_for_output(name: &str) -> bool {
    let name = name.to_lowercase();
    OUTPUT_ENDINGS.iter().any(|it| name.ends_with(it)) && (!name.ends_with(".txt") || name.contains("out"))
}

/// The quoted words of a source, and the strings of a binary.
fn literals(bytes: &[u8]) -> Vec<&str> {
    let is_name = |word: &&str| {
        (1..LONGEST_NAME).contains(&word.len()) && word.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
    };
    bytes.split(|byte| b"\"'\0".contains(byte)).filter_map(|it| str::from_utf8(it).ok()).filter(is_name).collect()
}

/// The files that a program may read its input from. A name may be written apart from its ending.
pub fn input_names(bytes: &[u8]) -> Vec<String> {
    let words = literals(bytes);
    let is_input =
        |word: &&&str| INPUT_ENDINGS.iter().any(|it| word.to_lowercase().ends_with(it)) && !is_for_output(word);
    let whole = words.iter().filter(is_input).filter(|it| !it.starts_with('.')).map(|it| it.to_string());
    let joined = words.iter().filter(|it| !it.contains('.') && words.contains(&".in")).map(|it| format!("{it}.in"));
    whole.chain(joined).take(MOST_NAMES).collect()
}

impl Program {
    /// A command stays in the folder that it was typed in, where it may look for its parts, unless it uses files.
    pub fn moved_if_it_uses_files(mut self, home: &Path, mut inputs: Vec<String>) -> Program {
        let (mut writes, is_a_path) = (false, Path::new(&self.path).components().count() > 1);
        // On Windows, `./a` stands for `a.exe`.
        if is_a_path && let Ok(file) = which::which(&self.path) {
            self.path = file.into();
        }
        for word in [&self.path].into_iter().chain(&self.arguments) {
            let is_small = std::fs::metadata(word).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SEARCHED);
            let bytes = is_small.then(|| std::fs::read(word).ok()).flatten().unwrap_or_default();
            writes |= literals(&bytes).into_iter().any(is_for_output);
            inputs.extend(input_names(&bytes));
        }
        if writes || !inputs.is_empty() {
            for word in self.arguments.iter_mut().filter(|it| Path::new(it).exists()) {
                *word = std::path::absolute(&word).map_or(word.clone(), Into::into);
            }
            self.home = Some((home.into(), inputs));
        }
        self
    }
}
