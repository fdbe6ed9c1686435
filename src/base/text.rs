//! Text as people save it.

/// UTF-8, or UTF-16 where a byte-order mark says so, with `\n` for each line end.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces `old` with `new` at a line and a column of characters, both from 0, or adds `new` at the end. The file's
/// encoding and line ends stay. `None` if `old` is not there.
pub fn spliced(bytes: &[u8], at: Option<(usize, usize)>, old: &str, new: &str) -> Option<Vec<u8>> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let (is_wide, (head, body)) = (encoding != encoding_rs::UTF_8, bytes.split_at(mark));
    let mut text =
        if is_wide { encoding.decode_without_bom_handling(body).0.as_bytes().to_vec() } else { body.to_vec() };
    let new = if text.windows(2).any(|pair| pair == b"\r\n") { new.replace('\n', "\r\n") } else { new.to_owned() };
    let start = at.map_or(Some(text.len()), |(line, column)| {
        let is_line_end = |at: &usize| text[*at] == b'\n' || text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n');
        let first = [0].into_iter().chain((0..text.len()).filter(is_line_end).map(|end| end + 1)).nth(line)?;
        let widths = text[first..].utf8_chunks().flat_map(|run| {
            run.valid().chars().map(char::len_utf8).chain(Some(run.invalid().len()).filter(|length| *length > 0))
        });
        Some(first + widths.take(column).sum::<usize>())
    })?;
    text[start..].starts_with(old.as_bytes()).then(|| drop(text.splice(start..start + old.len(), new.bytes())))?;
    if is_wide {
        let to_bytes = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        text = String::from_utf8_lossy(&text).encode_utf16().flat_map(to_bytes).collect();
    }
    Some([head, &text].concat())
}
