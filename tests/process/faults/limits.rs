//! Each stated limit, and small files that stand for huge ones, with 1 GiB of memory.

use std::{
    fs::File,
    io::{Cursor, Write},
};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use crate::common::{Device, Ran, party::*, watch::*};

/// Threads reserve address space, so their number must not depend on the machine.
#[cfg(target_os = "linux")]
fn run_capped(device: &Device, line: &str) -> Ran {
    let cap = "ulimit -v 1048576 && RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=2 exec \"$@\"";
    device.watch_under(&["bash", "-c", cap, "-"], line)
}

/// Only Linux can cap the memory, so elsewhere these tests check the refusals alone.
#[cfg(not(target_os = "linux"))]
fn run_capped(device: &Device, line: &str) -> Ran {
    device.watch(line)
}

#[track_caller]
fn is_refused(device: &Device, line: &str, why: &str) {
    let ran = run_capped(device, line);
    assert!(ran.status != 0 && ran.err.contains(why) && ran.err.contains("Hint:"), "{ran:#?}");
}

fn varint(number: usize) -> Vec<u8> {
    match u8::try_from(number) {
        Ok(small @ ..=250) => vec![small],
        _ if number < 1 << 16 => [&[251][..], &(number as u16).to_le_bytes()].concat(),
        _ => [&[252][..], &(number as u32).to_le_bytes()].concat(),
    }
}

/// A device's first event, with `parents` from outside the bundle and a body of zeros.
fn row(parents: usize, body: usize) -> Vec<u8> {
    let mut row = [&[0][..], &[7; 32], &varint(parents)].concat();
    for parent in 0..parents {
        row.extend([&[1][..], &[0; 24], &(parent as u64 + 1).to_be_bytes()].concat());
    }
    row.extend([&[0, 0][..], &varint(body), &vec![0; body]].concat());
    [&(row.len() as u32).to_le_bytes()[..], &row].concat()
}

/// `rows` copies of `row`. The header says `claimed`, or else the truth.
fn bundle(row: &[u8], rows: usize, claimed: Option<[u32; 2]>) -> Vec<u8> {
    let [count, size] = claimed.unwrap_or([rows as u32, (rows * row.len()) as u32]);
    let header = [&b"\x89warlog\n\x01"[..], &[9; 32], &count.to_le_bytes(), &size.to_le_bytes()];
    let mut bytes = header.concat();
    bytes.resize(bytes.len() + 64 * rows, 0);
    // Frames may follow each other, so the huge thing need not be made here either.
    let frame = |rows| zstd::bulk::compress(&row.repeat(rows), 1).unwrap();
    bytes.extend([frame(rows % 100), frame(100).repeat(rows / 100)].concat());
    bytes.extend(blake3::hash(&bytes).as_bytes());
    bytes
}

#[test]
fn bundles_past_a_limit_are_refused_by_name() {
    let laptop = laptop(SETUP);
    let (digest, zeros) = (laptop.digest(), row(1, 65_000));
    let cases = [
        (bundle(&zeros, 1, Some([5_000_001, 100])), "5 million events"),
        (bundle(&zeros, 1, Some([1, (1 << 30) + 1])), "1 GiB"),
        (bundle(&zeros, 1, Some([5_000_000, 1 << 30])), "do not match its header"),
        (bundle(&zeros, 40_000, Some([40_000, 100_000])), "do not match its header"),
        (bundle(&[255; 4], 1, None), "64 KiB"),
        (bundle(&row(1, 65_536), 1, None), "64 KiB"),
        (bundle(&row(1025, 0), 1, None), "1,024 parents"),
        (bundle(&zeros, 16_000, None), "128 MiB and 16 times"),
    ];
    for (bytes, why) in cases {
        laptop.write("bomb.wlb", bytes);
        is_refused(&laptop, "merge bomb.wlb", why);
    }
    laptop.write("bomb.wlb", bundle(&zeros, 16_000, None));
    for command in ["join new", "audit", "repair"] {
        is_refused(&laptop, &format!("{command} bomb.wlb"), "128 MiB");
    }
    File::create(laptop.path("huge.wlb")).unwrap().set_len(2 << 30).unwrap();
    is_refused(&laptop, "merge huge.wlb", "larger than the limit");
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn parents_count_towards_the_size_of_a_bundle() {
    let device = Device::new("anyone");
    device.write("bomb.wlb", bundle(&row(1024, 0), 30_000, None));
    is_refused(&device, "verify bomb.wlb", "128 MiB and 16 times");
}

#[test]
fn the_bundles_of_one_text_share_one_limit() {
    let laptop = laptop(SETUP);
    let (bomb, mut text) = (bundle(&row(1, 65_000), 1000, None), String::new());
    let total = bomb.len().div_ceil(42);
    for tag in 0..20 {
        for (number, bytes) in (1..).zip(bomb.chunks(42)) {
            text += &format!("wl-{tag:06x}-{number}-{total}-{};\n", STANDARD_NO_PAD.encode(bytes));
        }
    }
    laptop.write("bombs.txt", text);
    is_refused(&laptop, "merge bombs.txt", "128 MiB and 16 times");
}

#[test]
fn names_reasons_and_text_files_past_a_limit_are_refused_by_name() {
    let laptop = laptop(SETUP);
    let (name, reason) = ("n".repeat(101), "r".repeat(2001));
    is_refused(&laptop, &format!("roster add {name}"), "100");
    is_refused(&laptop, &format!("init new --rules conquest --title {name}"), "100");
    is_refused(&laptop, &format!("record {ADJUST} --reason {reason}"), "2000");
    File::create(laptop.path("big.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    let readers = [
        "record --file",
        "roster add --file",
        "init new --rules conquest --config",
        "import",
        "fleet",
    ];
    for reader in readers {
        let limit =
            if ["import", "roster add --file"].contains(&reader) { "32 MiB" } else { "8 MiB" };
        is_refused(&laptop, &format!("{reader} big.txt"), limit);
        #[cfg(unix)]
        is_refused(&laptop, &format!("{reader} /dev/zero"), limit);
    }
    laptop.write("list.txt", "X-wing Squadron (13)\n".repeat(60_000));
    is_refused(&laptop, "fleet list.txt", "fleet/too-large");
}

#[test]
fn settings_that_do_not_fit_one_event_make_no_ledger() {
    let device = Device::new("new");
    let card = |at| format!("{{ name = '{at:0>99}', price = 1 }},");
    let map = |at| format!("'{at:0>99}',");
    let [cards, maps]: [String; 2] = [(0..400).map(card).collect(), (0..400).map(map).collect()];
    device.write("big.toml", format!("bonus_cards = [{cards}]\nship_maps = [{maps}]"));
    is_refused(&device, "init new --rules conquest --config big.toml", "64 KiB");
    assert!(!device.ledger().exists());
}

/// Each of `sheets` sheets has `rows`, and one text is shared.
fn workbook(sheets: usize, rows: &str, shared: &str) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind_name, target| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="{kind}/{kind_name}" Target="{target}"/></Relationships>"#
        )
    };
    let names: String =
        (0..sheets).map(|at| format!(r#"<sheet name="s{at}" sheetId="{at}" r:id="r"/>"#)).collect();
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>")),
        (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ];
    zipped(parts)
}

fn zipped<const N: usize>(parts: [(&str, String); N]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_small_spreadsheet_cannot_fill_memory() {
    let open = Device::new("open");
    open.ok("init open --rules tournament");
    let cell = |column: &str, row| {
        format!(r#"<row r="{row}"><c r="{column}{row}" t="s"><v>0</v></c></row>"#)
    };
    let column = |column| (1..=5000).map(|row| cell(column, row)).collect::<String>();
    let cases = [
        (workbook(1, "", &"x".repeat(33 << 20)), "32 MiB unpacked"),
        (workbook(1, &column("A"), &"x".repeat(1 << 20)), "32 MiB unpacked"),
        (workbook(1, &column("XFD"), "x"), "2 million cells"),
        (workbook(101, &cell("A", 1), "x"), "100 sheets"),
        // Two cells are only two cells, however far apart.
        (workbook(1, &(cell("A", 1) + &cell("CQ", 1_048_576)), "x"), "column"),
    ];
    for (bytes, why) in cases {
        open.write("bomb.xlsx", bytes);
        is_refused(&open, "import bomb.xlsx", why);
    }
}

#[test]
fn a_file_of_tiny_items_is_refused_within_the_memory_on_either_side_of_the_limit() {
    let open = Device::new("open");
    open.ok("init open --rules tournament");
    for (reader, start, item) in [
        ("import", "", "a,"),
        ("import", "", "a\n"),
        ("import", "{\"players\":[", "0,"),
        ("roster add --file", "", "a\n"),
        ("record --file", "", "a\n"),
        ("record --file", "", "a "),
        ("init new --rules conquest --config", "planets=[", "0,"),
    ] {
        open.write("items.txt", start.to_owned() + &item.repeat(1_000_001));
        is_refused(&open, &format!("{reader} items.txt"), "a million words, cells and lines");
        open.write("items.txt", start.to_owned() + &item.repeat(999_000) + "\u{7}");
        is_refused(&open, &format!("{reader} items.txt"), "items.txt");
    }
}

#[test]
fn repeated_rows_and_cells_count_as_often_as_they_are_repeated() {
    let open = Device::new("open");
    open.ok("init open --rules tournament");
    let cell = |repeats: u32, text: &str| {
        let value = if text.is_empty() { "" } else { r#"office:value-type="string""# };
        format!(
            r#"<table:table-cell table:number-columns-repeated="{repeats}" {value}>{text}</table:table-cell>"#
        )
    };
    let row = |repeats: u32, cells: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#
        )
    };
    let words =
        ["Round", "Player 1", "Score 1", "Player 2", "Score 2", "1", "Ann", "200", "Bo", "100"];
    let cells = words.map(|word| cell(1, &format!("<text:p>{word}</text:p>")));
    let results: String =
        cells.chunks(5).map(|cells| row(1, &(cells.concat() + &cell(16_379, "")))).collect();
    let (letter, spaces) = ("<text:p>x</text:p>", r#"<text:p><text:s text:c="30000"/></text:p>"#);
    for (rows, why) in [
        (row(6000, &cell(16_000, letter)), Some("2 million cells")),
        (
            row(1, &cell(1, letter))
                + &row(6000, &cell(1, ""))
                + &row(1, &(cell(16_000, "") + &cell(1, letter))),
            Some("2 million cells"),
        ),
        (row(1, &(cell(16_000, "") + &cell(1, ""))).repeat(6000), Some("2 million cells")),
        (row(1000, &cell(100, spaces)), Some("32 MiB unpacked")),
        (
            row(1, &cell(16_000, &format!("<table:table/>{}", letter.repeat(9999)))),
            Some("plain rows"),
        ),
        (row(6000, &cell(16_000, letter)).replace("\"6000", "\"&#54;000"), Some("plain rows")),
        // A spreadsheet program fills the rest of a sheet with empty cells in this way.
        (results + &row(1_048_574, &cell(16_384, "")), None),
    ] {
        let content = format!(
            r#"<office:document-content><table:table table:name="a">{rows}</table:table></office:document-content>"#
        );
        let kind = "application/vnd.oasis.opendocument.spreadsheet".to_owned();
        open.write(
            "sheet.ods",
            zipped([
                ("mimetype", kind),
                ("META-INF/manifest.xml", String::new()),
                ("content.xml", content),
            ]),
        );
        match why {
            Some(why) => is_refused(&open, "import sheet.ods", why),
            None => _ = open.ok("import sheet.ods"),
        }
    }
}

#[test]
fn no_number_of_files_in_the_shared_folder_fills_the_memory() {
    let laptop = laptop(SETUP);
    std::fs::create_dir(laptop.path("box")).unwrap();
    laptop.ok("sync box --remember");
    let foreign = bundle(&row(1, 65_000), 2000, None);
    let mut ours = foreign[..foreign.len() - 32].to_vec();
    ours[9..41]
        .copy_from_slice(&hex::decode(text(&laptop.audit()["summary"]["campaign"])).unwrap());
    ours.extend(blake3::hash(&ours).as_bytes());
    for number in 0..9 {
        laptop.write(&format!("box/foreign-{number}.wlb"), &foreign);
        laptop.write(&format!("box/unsigned-{number}.wlb"), &ours);
    }
    let mut video = File::create(laptop.path("box/film.wlb.mp4")).unwrap();
    video.write_all(b"\0\0\0\x18ftypmp42").and_then(|()| video.set_len(1 << 30)).unwrap();
    let [first, second] = [(); 2].map(|()| run_capped(&laptop, "state"));
    assert_eq!(
        (first.status, first.err.matches("Warning: skipped").count()),
        (0, 10),
        "{first:#?}"
    );
    assert_eq!((second.status, &*second.err), (0, ""));
    is_refused(
        &laptop,
        "merge box/unsigned-0.wlb box/unsigned-1.wlb box/unsigned-2.wlb",
        "256 MiB",
    );
}
