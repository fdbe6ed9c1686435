//! The scrub bar, the looped span, and the buttons that make something of what was played.

use std::ops::Range;

use egui::{Button, Color32, PointerButton, Rangef, Sense, Stroke, Ui};

use super::{Desk, Subject, Wish};
use crate::game::Happening;
use crate::world::STEP;

#[derive(Default)]
pub struct Bar {
    marks: [Option<u64>; 2],
}

impl Bar {
    /// A missing mark is that end of the timeline.
    fn span(&self, subject: Subject) -> Option<Range<u64>> {
        let (first, last) = subject.session.timeline.span().into_inner();
        let [a, b] =
            [self.marks[0].unwrap_or(first), self.marks[1].unwrap_or(last)].map(|mark| mark.clamp(first, last));
        Some(a.min(b)..a.max(b)).filter(|span| !span.is_empty())
    }

    pub fn show(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk) {
        let (now, looped) =
            (subject.rehearsal.map_or(subject.session.tick(), |rehearsal| rehearsal.at), subject.rehearsal);
        ui.horizontal_wrapped(|ui| {
            let play = Button::new(if subject.is_running { "Pause" } else { "Play" }).min_size(egui::vec2(52.0, 0.0));
            desk.wishes.extend(ui.add(play).clicked().then_some(Wish::TogglePause));
            ui.monospace(format!("{:7.2} s  step {now:<6}", now as f64 * STEP));
            ui.separator();
            for (mark, label) in self.marks.iter_mut().zip(["Mark start", "Mark end"]) {
                ui.button(label)
                    .on_hover_text("Or drag on the bar with the right button")
                    .clicked()
                    .then(|| *mark = Some(now));
            }
            let toggle = ui.add_enabled(self.span(subject).is_some(), Button::new("Loop").selected(looped.is_some()));
            let is_on = looped.is_some()
                != toggle.on_hover_text("Replay the span as you edit, with the selected entity's path").clicked();
            let wanted = self.span(subject).filter(|_| is_on).map(|span| (span, desk.selected));
            if wanted != looped.map(|rehearsal| (rehearsal.span.clone(), rehearsal.watched)) {
                desk.wishes.push(Wish::Loop(wanted.map(|(span, _)| span), desk.selected));
            }
            ui.separator();
            let test = Wish::MakeTest(desk.asserted.iter().cloned().collect());
            let actions = [
                ("Make a test", test),
                ("Save a recording", Wish::Record),
                ("Screenshot", Wish::Screenshot),
                ("GIF", Wish::Gif),
            ];
            for (label, wish) in actions {
                desk.wishes.extend(ui.add_enabled(looped.is_none(), Button::new(label)).clicked().then_some(wish));
            }
        });
        self.bar(ui, subject, desk, now);
    }

    fn bar(&mut self, ui: &mut Ui, subject: Subject, desk: &mut Desk, now: u64) {
        let (response, painter) =
            ui.allocate_painter(egui::vec2(ui.available_width(), 20.0), Sense::CLICK | Sense::DRAG);
        let (area, (first, last)) = (response.rect, subject.session.timeline.span().into_inner());
        let length = (last - first).max(1) as f32;
        let x_of = |tick: u64| area.left() + tick.saturating_sub(first) as f32 / length * area.width();
        if let Some(pointer) = response.interact_pointer_pos() {
            let tick = first + (((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0) * length).round() as u64;
            if response.dragged_by(PointerButton::Secondary) {
                self.marks = [self.marks[0].filter(|_| !response.drag_started()).or(Some(tick)), Some(tick)];
            } else if response.secondary_clicked() {
                self.marks = [None; 2];
            } else if response.dragged_by(PointerButton::Primary) || response.clicked() {
                desk.wishes.push(Wish::Seek(tick));
            }
        }
        painter.rect_filled(area, 3.0, Color32::from_gray(50));
        if let Some(span) = self.span(subject).filter(|_| self.marks != [None; 2] || subject.rehearsal.is_some()) {
            let marked = egui::Rect::from_x_y_ranges(x_of(span.start)..=x_of(span.end), area.y_range());
            painter.rect_filled(marked, 0.0, Color32::from_rgb(50, 85, 130));
        }
        for (tick, happening) in subject.session.timeline.marks() {
            let (color, top) = match happening {
                Happening::Edit(_) => (Color32::from_rgb(110, 215, 130), area.top()),
                Happening::Line(_) => (Color32::from_rgb(130, 180, 255), area.center().y),
            };
            painter.vline(x_of(*tick), Rangef::new(top, area.bottom()), Stroke::new(2.0, color));
        }
        painter.vline(x_of(now), area.y_range(), Stroke::new(3.0, Color32::from_rgb(255, 200, 80)));
    }
}
