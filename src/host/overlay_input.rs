//! SDL's events, for the overlay.

use egui::{Event as Ui, Key, Modifiers, PointerButton, pos2};
use sdl2::clipboard::ClipboardUtil;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Mod;
use sdl2::mouse::MouseButton;

/// Whether the game must not see this event while the overlay is open. Keys that go up always reach it.
pub fn is_kept(event: &Event, is_typing: bool) -> bool {
    match event {
        Event::MouseMotion { .. } | Event::MouseButtonDown { .. } | Event::MouseWheel { .. } => true,
        Event::KeyDown { scancode: Some(code), .. } => is_typing && !super::devices::is_host_key(*code),
        Event::TextInput { .. } => is_typing,
        _ => false,
    }
}

pub fn translate(event: &Event, held: Mod, clipboard: &ClipboardUtil) -> Vec<Ui> {
    let held = if let Event::KeyDown { keymod, .. } | Event::KeyUp { keymod, .. } = event { *keymod } else { held };
    let ctrl = held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
    let mac_cmd = cfg!(target_os = "macos") && held.intersects(Mod::LGUIMOD | Mod::RGUIMOD);
    let (shift, alt) = (held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD), held.intersects(Mod::LALTMOD));
    let modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
    let pressed = matches!(event, Event::KeyDown { .. } | Event::MouseButtonDown { .. });
    let translated = match *event {
        Event::MouseMotion { x, y, .. } => Some(Ui::PointerMoved(pos2(x as f32, y as f32))),
        Event::MouseButtonDown { mouse_btn, x, y, .. } | Event::MouseButtonUp { mouse_btn, x, y, .. } => {
            let button = match mouse_btn {
                MouseButton::Left => PointerButton::Primary,
                MouseButton::Right => PointerButton::Secondary,
                _ => PointerButton::Middle,
            };
            Some(Ui::PointerButton { pos: pos2(x as f32, y as f32), button, pressed, modifiers })
        }
        Event::MouseWheel { x, y, .. } => Some(Ui::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(-x as f32, y as f32),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        }),
        Event::Window { win_event: WindowEvent::Leave, .. } => Some(Ui::PointerGone),
        Event::TextInput { ref text, .. } => Some(Ui::Text(text.clone())),
        Event::KeyDown { keycode: Some(code), repeat, .. } | Event::KeyUp { keycode: Some(code), repeat, .. } => {
            match Key::from_name(code.name().trim_start_matches("Keypad ")) {
                Some(Key::C) if pressed && modifiers.command => Some(Ui::Copy),
                Some(Key::X) if pressed && modifiers.command => Some(Ui::Cut),
                Some(Key::V) if pressed && modifiers.command => clipboard.clipboard_text().ok().map(Ui::Paste),
                key => key.map(|key| Ui::Key { key, physical_key: None, pressed, repeat, modifiers }),
            }
        }
        _ => None,
    };
    translated.map_or(Vec::new(), |event| vec![Ui::ModifiersChanged(modifiers), event])
}
