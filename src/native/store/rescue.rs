//! A copy of what sled may write over when it opens.
//!
//! sled takes a damaged byte near the end of its log for a torn write, and zeroes all that follows
//! before it reports anything. That can be the whole of a small campaign.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use crate::{
    event::Digest,
    native::disk::{self, Access},
};

/// sled's log is made of these. Each starts with a checksum and its place in the log.
const SEGMENT_BYTES: u64 = 512 << 10;
/// The newest snapshot's and the next. A write that reaches further is followed by a snapshot.
const SEGMENTS_AT_RISK: u64 = 2;

pub(super) struct Rescue {
    folder: PathBuf,
    /// By where each starts in the file.
    segments: Vec<(u64, Vec<u8>)>,
}

impl Rescue {
    /// `None` without a snapshot, when sled could write over any part of its log.
    pub(super) fn before_opening(folder: &Path) -> Option<Self> {
        let place = |entry: fs::DirEntry| {
            u64::from_str_radix(entry.file_name().to_str()?.strip_prefix("snap.")?, 16).ok()
        };
        let snapshot = fs::read_dir(folder).ok()?.flatten().filter_map(place).max()?;
        // What cannot be read is for sled to report.
        let segments = at_risk(&folder.join("db"), snapshot).unwrap_or_default();
        Some(Self { folder: folder.into(), segments })
    }

    /// Puts what has changed since beside the database, where a repair looks.
    pub(super) fn save(self) {
        for (start, bytes) in self.segments {
            let now = File::open(self.folder.join("db")).and_then(|file| segment(&file, start));
            if !now.is_ok_and(|now| now.starts_with(&bytes)) {
                let name = format!("overwritten-{}", Digest::of(&[&bytes]).short());
                // The damage is what the user must hear of.
                let _ = disk::write(&self.folder.join(name), &bytes, Access::Usual);
            }
        }
    }
}

fn at_risk(log: &Path, snapshot: u64) -> io::Result<Vec<(u64, Vec<u8>)>> {
    let (mut file, first) = (File::open(log)?, snapshot / SEGMENT_BYTES);
    let mut segments = Vec::new();
    for start in (0..file.metadata()?.len().saturating_sub(12)).step_by(SEGMENT_BYTES as usize) {
        let mut place = [0; 8];
        file.seek(SeekFrom::Start(start + 4))?;
        file.read_exact(&mut place)?;
        let number = (u64::from_le_bytes(place) ^ (u64::MAX >> 1)) / SEGMENT_BYTES;
        if (first..first + SEGMENTS_AT_RISK).contains(&number) {
            segments.push((start, segment(&file, start)?));
        }
    }
    Ok(segments)
}

fn segment(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(SEGMENT_BYTES as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(SEGMENT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
