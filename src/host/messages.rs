//! What the host shows over the game: errors, notices, and where a paused game is in its timeline.

use std::ops::RangeInclusive;
use std::time::Instant;

use glam::{DVec2, dvec2};

use crate::assets::{Font, TextStyle, Typesetter};
use crate::base::{Color, Laps};
use crate::world::{HudItem, HudShape, Rect, STEP};

const MARGIN: f64 = 12.0;
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 300;
const INK: Color = Color::rgb(0.95, 0.95, 0.93);
const PANEL: Color = Color::rgb(0.07, 0.08, 0.1).with_alpha(0.88);
const RED: Color = Color::rgb(1.0, 0.36, 0.33);
const GREEN: Color = Color::rgb(0.4, 0.85, 0.5);
const AMBER: Color = Color::rgb(1.0, 0.78, 0.3);

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    pub until: Instant,
}

#[derive(Clone, Default)]
pub struct Status {
    pub error: Option<String>,
    pub notice: Option<Notice>,
    /// The present tick, and those that can be reached.
    pub paused: Option<(u64, RangeInclusive<u64>)>,
    /// How many times slower than real time, if it is.
    pub slowed: Option<u32>,
    pub profile: Option<String>,
}

pub fn profile_table(fps: u16, calls: usize, step: &Laps, passes: &Laps) -> String {
    let section = |title: &str, laps: &Laps| {
        let total: f64 = laps.means().map(|(_, mean)| mean).sum();
        let row = |(part, mean): (&str, f64)| {
            format!("  {part:<10}{mean:7.2} {}\n", "▌".repeat((mean / total * 12.0).round() as usize))
        };
        format!("{title:<12}{total:7.2} ms\n{}", laps.means().map(row).collect::<String>())
    };
    format!("{}{}{fps} fps, {calls} mesh calls   Shift+F9", section("a step", step), section("a picture", passes))
}

pub struct Messages<'a> {
    pub items: Vec<HudItem>,
    typesetter: &'a mut Typesetter,
    screen: DVec2,
    /// Where the next panel from the bottom ends.
    floor: f64,
}

impl<'a> Messages<'a> {
    /// `screen` is the size of the part that the overlay leaves.
    pub fn lay_out(status: &Status, screen: DVec2, typesetter: &'a mut Typesetter) -> Vec<HudItem> {
        let mut messages = Self { items: Vec::new(), typesetter, screen, floor: screen.y - MARGIN };
        if let Some((tick, span)) = &status.paused {
            messages.timeline(*tick, span);
        } else if let Some(factor) = status.slowed {
            messages.panel(&format!("1/{factor} speed   F9 changes it"), AMBER, false);
        }
        status.profile.iter().for_each(|table| messages.panel(table, GREEN, false));
        if let Some(notice) = status.notice.as_ref().filter(|notice| notice.until > Instant::now()) {
            messages.panel(&notice.text, if notice.is_warning { AMBER } else { GREEN }, false);
        }
        if let Some(error) = &status.error {
            messages.panel(error, RED, true);
        }
        messages.items
    }

    fn fill(&mut self, pos: DVec2, size: DVec2, color: Color) {
        self.items
            .push(HudItem { shape: HudShape::Fill { outline: Rect { pos, size }.outline(0.0), color }, clip: None });
    }

    fn panel(&mut self, text: &str, accent: Color, at_top: bool) {
        let lines = text.lines().take(MOST_LINES).map(|line| line.chars().take(LONGEST_LINE).collect::<String>());
        let text = lines.collect::<Vec<_>>().join("\n");
        let (width, size) = (
            Some((self.screen.x - 4.0 * MARGIN).max(40.0) as f32),
            (self.screen.x as f32 / 70.0).clamp(11.0, 16.0).round(),
        );
        let style = TextStyle { font: Font::monospace(), size, color: INK, width, ..TextStyle::default() };
        let size = self.typesetter.lay_out(&text, &style, 1.0).size.as_dvec2().ceil() + dvec2(2.0, 1.5) * MARGIN;
        let pos = dvec2(MARGIN, if at_top { MARGIN } else { self.floor - size.y });
        if !at_top {
            self.floor = pos.y - MARGIN / 2.0;
        }
        self.fill(pos, size, PANEL);
        self.fill(pos, size.with_x(3.0), accent);
        let at = pos + dvec2(1.0, 0.75) * MARGIN;
        self.items.push(HudItem { shape: HudShape::Text { text, at, pivot: DVec2::ZERO, style }, clip: None });
    }

    fn timeline(&mut self, tick: u64, span: &RangeInclusive<u64>) {
        let (pos, size) = (dvec2(MARGIN, self.floor - 6.0), dvec2(self.screen.x - 2.0 * MARGIN, 6.0));
        let share = (tick - span.start()) as f64 / (span.end() - span.start()).max(1) as f64;
        self.fill(pos, size, PANEL);
        self.fill(pos, size.with_x(size.x * share), AMBER);
        self.floor -= 12.0;
        let [now, end] = [tick, *span.end()].map(|tick| tick as f64 * STEP);
        self.panel(
            &format!("paused at {now:.2} s of {end:.2}   F6 play   F7 back   F8 forward   Shift: by seconds"),
            AMBER,
            false,
        );
    }
}
