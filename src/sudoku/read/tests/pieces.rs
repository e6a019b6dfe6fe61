//! A file that is read in pieces against the same file read straight through.

use super::*;
use std::io::{Seek, Write};

/// The records, with pieces wherever they can start; and how many of them came from pieces.
fn in_pieces(text: &[u8], random: &mut Random) -> (Vec<Result<Record>>, usize) {
    let (mut file, skipped) = (tempfile::tempfile().unwrap(), random.below(3));
    file.write_all(&[&b"1\n"[..skipped], text].concat()).unwrap();
    file.seek(io::SeekFrom::Start(skipped as u64)).unwrap();
    let shared = TextFile::new(file.try_clone().unwrap());
    let (mut reader, mut records, mut from_pieces) = (Reader::new(file, Layout::new()), Vec::new(), 0);
    while let Some(record) = reader.next() {
        records.push(record);
        let Some(mut pieces) = shared.as_ref().and_then(|file| Pieces::after(&mut reader, file)) else {
            continue;
        };
        // As on several threads, some are dealt out before an earlier one fails.
        while let dealt @ [Some(_), ..] = [(); 3].map(|()| pieces.next(2000 + random.below(3000))) {
            for piece in dealt.into_iter().flatten() {
                let mut own = Vec::new();
                let mut take = |reader: &mut Reader| {
                    while reader.step() != Step::Done {}
                    own.extend(reader.ready().drain(..).map(Ok));
                    true
                };
                if piece.read(Level::current(), &mut Vec::new(), &mut take) {
                    from_pieces += own.len();
                    records.extend(own);
                }
            }
        }
        reader = pieces.finish();
    }
    (records, from_pieces)
}

#[test]
fn pieces_give_the_records_of_one_reader() {
    let random = &mut Random::new(6);
    let (grid, rows): (Grid, Vec<_>) =
        (PUZZLE.parse().unwrap(), (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect());
    // The head, what is repeated, and whether pieces suit it.
    let forms = [
        ("", format!("{PUZZLE}\n"), true),
        ("\u{feff}", format!("{PUZZLE}\r\n"), true),
        ("id;answer;question\n", format!("7;{SOLUTION};{PUZZLE}\n"), true),
        ("puzzle,note\n", format!("{PUZZLE},\"two\nlines\"\n"), true),
        ("", format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"), true),
        ("", format!("Grid 01\r\n{}\r\n", rows.join("\r\n")), true),
        ("", format!("{}\n\n", rows.join("\n")), true),
        ("", format!("{grid:#}\n\n"), true),
        ("", format!("{}\n", rows.join("\n")), false),
        ("", format!("{PUZZLE}\r{PUZZLE}\n"), false),
        ("[\n", format!("{{\n\"puzzle\":\n\"{PUZZLE}\"\n}},\n"), false),
    ];
    for round in 0..8 {
        for (head, body, suits) in &forms {
            let mut text = (head.to_string() + &body.repeat(120)).into_bytes();
            if round % 4 == 3 {
                text.extend(pick(random, &forms.each_ref()).1.repeat(50).bytes());
            }
            (0..round * round).for_each(|_| mutate(&mut text, random));
            let (records, from_pieces) = in_pieces(&text, random);
            let expected: Vec<_> = Reader::new(&text[..], Layout::new()).collect();
            assert!(records == expected, "{}", String::from_utf8_lossy(&text));
            assert!(round > 0 || !suits || from_pieces > 110, "only {from_pieces} of {body}");
        }
    }
}

#[test]
fn utf_16_is_not_read_by_offsets() {
    let text = format!("\u{feff}{}", format!("{PUZZLE}\n").repeat(100));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (records, from_pieces) = in_pieces(&wide, &mut Random::new(7));
    assert_eq!((records.iter().flatten().count(), from_pieces), (100, 0));
}
