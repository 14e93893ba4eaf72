//! Bar charts as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::table::duration;

/// One small chart, with a bar for each series.
pub(crate) struct Panel<'a> {
    pub(crate) title: &'a str,
    pub(crate) ns: Vec<f64>,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(86, 180, 233),
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(240, 228, 66),
];

const COLUMNS: usize = 3;
const PANEL_WIDTH: i32 = 300;
const MARGIN: i32 = 16;
const LINE: i32 = 20;
/// The longest bar leaves room for its time.
const BAR_LENGTH: f64 = 200.0;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A grid of panels under a title and a legend. Each panel has a linear scale of its own.
pub(crate) fn bar_panels(title: &str, series: &[String], panels: &[Panel<'_>]) -> String {
    let legend_height = LINE * (series.len() as i32 + 2);
    let panel_height = LINE * (series.len() as i32 + 2);
    let rows = panels.len().div_ceil(COLUMNS);
    let width = 2 * MARGIN + COLUMNS as i32 * PANEL_WIDTH;
    let height = MARGIN + legend_height + rows as i32 * panel_height;

    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let size = (width.cast_unsigned(), height.cast_unsigned());
        let whole = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        whole.fill(&WHITE)?;
        let (legend, grid) =
            whole.margin(MARGIN, 0, MARGIN, MARGIN).split_vertically(legend_height);
        bars(&legend, title, series.iter().map(|name| (LINE, name.clone())))?;
        for (area, panel) in grid.split_evenly((rows, COLUMNS)).iter().zip(panels) {
            let longest = panel.ns.iter().copied().fold(0.0, f64::max);
            let bar = |&ns: &f64| ((ns / longest * BAR_LENGTH).ceil() as i32, duration(ns));
            bars(area, panel.title, panel.ns.iter().map(bar))?;
        }
        whole.present()
    };
    draw().expect("drawing into a string does no input or output");
    svg
}

/// A title, and under it a line for each bar's length and label.
fn bars(area: &Area<'_>, title: &str, bars: impl Iterator<Item = (i32, String)>) -> Drawn {
    let style = |weight| {
        TextStyle::from(("sans-serif", 16).into_font().style(weight))
            .pos(Pos::new(HPos::Left, VPos::Center))
    };
    area.draw_text(title, &style(FontStyle::Bold), (0, LINE / 2))?;
    for (((length, label), colour), line) in bars.zip(COLOURS.iter().cycle()).zip(1..) {
        let top = line * LINE;
        area.draw(&Rectangle::new([(0, top + 2), (length, top + LINE - 2)], colour.filled()))?;
        area.draw_text(&label, &style(FontStyle::Normal), (length + 6, top + LINE / 2))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let series = ["<script>&".to_owned()];
        let svg = bar_panels("a<b", &series, &[Panel { title: "</svg>", ns: vec![1.0] }]);
        assert!(svg.contains("&lt;script&gt;&amp;") && svg.contains("a&lt;b"));
        assert_eq!(svg.matches("</svg>").count(), 1);
    }
}
