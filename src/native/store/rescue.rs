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

/// The size of a segment of sled's log. Each starts with a checksum and its offset in the log.
const SEGMENT_BYTES: u64 = 512 << 10;
/// The segment of the newest snapshot, and the next one. A write that reaches further is followed
/// by a new snapshot.
const SEGMENTS_AT_RISK: u64 = 2;

pub(super) struct Rescue {
    folder: PathBuf,
    /// Each segment's position in the file, and its bytes.
    segments: Vec<(u64, Vec<u8>)>,
}

impl Rescue {
    /// Copies the segments at risk. Gives `None` if there is no snapshot, as sled could then write
    /// over any part of its log.
    pub(super) fn before_opening(folder: &Path) -> Option<Self> {
        let snapshot_offset = |entry: fs::DirEntry| {
            u64::from_str_radix(entry.file_name().to_str()?.strip_prefix("snap.")?, 16).ok()
        };
        let snapshot = fs::read_dir(folder).ok()?.flatten().filter_map(snapshot_offset).max()?;
        // If the log cannot be read, sled will report it.
        let segments = segments_at_risk(&folder.join("db"), snapshot).unwrap_or_default();
        Some(Self { folder: folder.into(), segments })
    }

    /// Saves each segment that has since been overwritten beside the database, where a repair
    /// looks.
    pub(super) fn save(self) {
        for (start, bytes) in self.segments {
            let now =
                File::open(self.folder.join("db")).and_then(|file| read_segment(&file, start));
            if !now.is_ok_and(|now| now.starts_with(&bytes)) {
                let name = format!("overwritten-{}", Digest::of(&[&bytes]).short());
                // A failure here must not hide the damage, which the caller reports.
                let _ = disk::write(&self.folder.join(name), &bytes, Access::Usual);
            }
        }
    }
}

fn segments_at_risk(log: &Path, snapshot: u64) -> io::Result<Vec<(u64, Vec<u8>)>> {
    let mut file = File::open(log)?;
    let first = snapshot / SEGMENT_BYTES;
    let mut segments = Vec::new();
    for start in (0..file.metadata()?.len().saturating_sub(12)).step_by(SEGMENT_BYTES as usize) {
        let mut offset = [0; 8];
        file.seek(SeekFrom::Start(start + 4))?;
        file.read_exact(&mut offset)?;
        let number = (u64::from_le_bytes(offset) ^ (u64::MAX >> 1)) / SEGMENT_BYTES;
        if (first..first + SEGMENTS_AT_RISK).contains(&number) {
            segments.push((start, read_segment(&file, start)?));
        }
    }
    Ok(segments)
}

fn read_segment(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(SEGMENT_BYTES as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(SEGMENT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
