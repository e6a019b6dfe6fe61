//! A picture as SVG.

use super::{Mark, Pen, Picture, Point};

impl Picture {
    /// How far the drawing reaches beyond the grid on each side.
    pub(crate) fn margin(&self) -> f32 {
        self.reach + 0.0625
    }

    /// One element without a background, whose unit is a cell. No text in it is the user's.
    pub(crate) fn svg(&self) -> String {
        let (start, size) = (-self.margin(), self.shape.side() as f32 + 2.0 * self.margin());
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{start} {start} {size} {size}' \
             font-family='sans-serif' text-anchor='middle' stroke-linejoin='round'>{}</svg>",
            self.marks().map(element).collect::<String>()
        )
    }
}

fn element(mark: &Mark) -> String {
    let path = |points: &[Point], Pen { colour, width, .. }, ends: &str| {
        let points: String = points.iter().map(|Point(x, y)| format!(" {x:.3} {y:.3}")).collect();
        format!("<path d='M{points}' fill='none' stroke='#{colour:06x}' stroke-width='{width}' {ends}/>")
    };
    match *mark {
        Mark::Ruling { from, to, is_thick } => {
            let pen = if is_thick { Pen::new(0x000000, 0.0625) } else { Pen::new(0x595959, 0.018) };
            path(&[from, to], pen, "stroke-linecap='square'")
        }
        Mark::Line { ref points, pen } => match pen.dash {
            Some(dash) => path(points, pen, &format!("stroke-dasharray='{dash}'")),
            None => path(points, pen, "stroke-linecap='round'"),
        },
        Mark::Block { corner: Point(x, y), size: Point(width, height), fill } => {
            format!(
                "<rect x='{x:.3}' y='{y:.3}' width='{width:.3}' height='{height:.3}' fill='#{fill:06x}'/>"
            )
        }
        Mark::Disc { centre: Point(x, y), radius, fill } => {
            format!("<circle cx='{x:.3}' cy='{y:.3}' r='{radius:.3}' fill='#{fill:06x}'/>")
        }
        // Browsers mangle tiny fonts, so the text is set large and scaled down.
        Mark::Text { ref text, centre: Point(x, y), size, colour } => format!(
            "<text transform='translate({x:.3} {y:.3}) scale({:.5})' y='36' font-size='100' \
             fill='#{colour:06x}'>{text}</text>",
            size / 100.0
        ),
    }
}
