//! Which files of a game's folder are packed. A script can work out any path, so that is all but the known extras.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::needs::Needs;
use crate::base::{Archive, Location, PackedFile, Result, bail, fault};
use crate::tools::testing::{Rig, Suite, TEST_SUFFIX, TestOptions, is_failure_picture, is_passed_over};

/// More than this is a folder such as Documents, and not a game.
const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 2 << 30;

pub fn gather(needs: &mut Needs) -> Result<Vec<PackedFile>> {
    let folder = needs.folder().to_path_buf();
    let (mut files, mut for_tests, mut total) = (Vec::new(), BTreeSet::new(), 0);
    let walk = walkdir::WalkDir::new(&folder).follow_links(true).sort_by_file_name();
    let mut entries = walk.into_iter().filter_entry(|entry| !is_passed_over(entry));
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            // A link to nothing, or to a folder above itself, has nothing to add.
            Err(error) if error.io_error().is_none_or(|cause| cause.kind() == ErrorKind::NotFound) => continue,
            Err(error) => bail!("cannot read the game's folder: {error}"),
        };
        let (source, name) = (entry.path().to_path_buf(), entry.file_name().to_string_lossy());
        if !needs.is_inside(&source) {
            needs.note_outside(&source, "it is in the game's folder".into());
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
        } else if name.ends_with(TEST_SUFFIX) {
            for_tests.extend(used_by_tests(&source));
        } else if entry.file_type().is_file()
            && !is_failure_picture(&name)
            && !name.ends_with('~')
            && !Archive::is_in(&source)
        {
            let bytes = entry.metadata().map_or(0, |about| about.len());
            total += bytes;
            files.push(PackedFile { name: source.strip_prefix(&folder).unwrap_or(&source).into(), source, bytes });
        }
        if files.len() > MOST_FILES || total > MOST_BYTES {
            let error = fault!("`{}` holds more than {MOST_FILES} files or 2 GiB", folder.display());
            return Err(error.with_hint("everything beside the game is packed, so give it a folder of its own"));
        }
    }
    files.retain(|file| !for_tests.contains(&file.source) || needs.includes(&file.source));
    files.iter().for_each(|file| needs.follow_model(&file.source));
    Ok(files)
}

/// The scripts that a test file brings in besides its game's, and its pictures.
fn used_by_tests(test_file: &Path) -> Vec<PathBuf> {
    let (suite, options) = (Suite::of(&Location::on_disk(test_file)), TestOptions::default());
    let Ok(compiled) = suite.compile(suite.library(&options), &Rig::default(), &options) else { return Vec::new() };
    let program = &compiled.version.program;
    let scripts = program.files.iter().map(|file| file.location.clone());
    let scripts = scripts.skip_while(|file| Some(file) != suite.test_file.as_ref());
    let pictures = program.written_strings().into_iter().filter_map(|literal| {
        matches!(literal.given_to?.as_str(), "assert_image" | "screenshot").then(|| suite.game.sibling(&literal.text))
    });
    scripts.chain(pictures).map(|file| file.path().to_path_buf()).collect()
}
