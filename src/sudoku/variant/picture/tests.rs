use super::*;

fn picture(text: &str) -> Picture {
    Picture::new(&text.parse().unwrap())
}

fn texts(picture: &Picture) -> Vec<(&str, Point)> {
    let marks = picture.marks();
    marks
        .filter_map(
            |mark| if let Mark::Text { text, centre, .. } = mark { Some((&**text, *centre)) } else { None },
        )
        .collect()
}

#[test]
fn a_cage_is_outlined_inside_its_cells_with_its_total_in_the_first() {
    let picture = picture(".Cage~17~R3C3~R2C2~R3C2");
    let outlines = picture
        .marks()
        .filter_map(|mark| if let Mark::Line { points, .. } = mark { Some(points) } else { None });
    let tenths = |Point(x, y): &Point| ((10.0 * x).round() as u8, (10.0 * y).round() as u8);
    let mut corners = Vec::from_iter(outlines.flat_map(|points| &points[1..]).map(tenths));
    corners.sort_unstable();
    assert_eq!(corners, [(11, 11), (11, 29), (19, 11), (19, 21), (29, 21), (29, 29)]);
    let [("17", place)] = texts(&picture)[..] else { panic!("{:?}", texts(&picture)) };
    assert_eq!(place.cell(9), Some(Cell::new(1, 1)));
    assert!(picture.svg().contains(">17</text>") && picture.caption().contains("cage"));
}

#[test]
fn thick_lines_part_a_jigsaws_regions_and_nothing_else() {
    let layout = "1112132233423444";
    let picture = picture(&format!(".Shape~4x4.NoBoxes.Jigsaw~{layout}"));
    let is_thick_at = |Point(x, y)| {
        picture.marks().any(|mark| {
            let Mark::Line { points, .. } = mark else { return false };
            (points[0].0..=points[1].0).contains(&x) && (points[0].1..=points[1].1).contains(&y)
        })
    };
    let (shape, region) = (picture.shape, |cell| layout.as_bytes()[picture.shape.index(cell)]);
    for (a, b) in
        shape.cells().flat_map(|a| shape.cells().filter(move |b| a.borders(*b)).map(move |b| (a, b)))
    {
        assert_eq!(is_thick_at((Point::of(a) + Point::of(b)) * 0.5), region(a) != region(b), "{a} {b}");
    }
}

#[test]
fn signs_step_aside_and_meanings_get_styles_of_their_own() {
    let outside = picture(".Sandwich~10~R3.XSum~R3~20~");
    let mut places = Vec::from_iter(texts(&outside).into_iter().map(|(_, place)| (place.0, place.1)));
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(places, [(-1.5, 2.5), (-0.5, 2.5)]);
    assert!(outside.margin() > 1.8);
    let caption = picture(".Whisper~5~R1C1~R1C2.Whisper~4~R2C1~R2C2.Whisper~5~R3C1~R3C2").caption();
    assert_eq!((caption.matches("green").count(), caption.matches(" line ").count()), (1, 2), "{caption}");
}

#[test]
fn what_would_be_misread_is_not_drawn() {
    for (text, name) in [
        (".Thermo~R1C1~R1C3", "thermometer"),
        (".Cage~9~R1C1~R5C5", "killer cage"),
        (".Arrow~R1C1~R1C3", "arrow"),
        (".Or.X~R1C1~R1C2.V~R1C1~R1C2.End", "or"),
        (".Cage~9~R1C1~R1C2.Cage~9~R1C1~R2C1.Cage~9~R1C1~R2C2", "killer cage"),
    ] {
        assert_eq!(picture(text).undrawn(), [name], "{text}");
    }
    assert!(picture(".Renban~R1C1~R1C3~R1C2.Cage~9~R4C4~R5C5").undrawn().is_empty());
}
