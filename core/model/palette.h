#pragma once

#include "core/model/change/change.h"

namespace leto {

/// The one palette for change, in the window, in reports and on the terminal. A sign always goes with the colour.
enum class Tone { Create, Update, Delete, Conflict };

/// 0xRRGGBB. `text` has a contrast of at least 4.5:1 on `background` and on `emphasis`.
struct ToneColours {
    std::uint32_t text;
    /// Behind a row or cell.
    std::uint32_t background;
    /// Behind the characters that differ.
    std::uint32_t emphasis;
};

struct ToneStyle {
    std::string_view sign;
    /// The SGR parameter for a terminal.
    std::string_view ansi;
    ToneColours light;
    ToneColours dark;
};

constexpr ToneStyle styleOf(Tone tone)
{
    constexpr std::array<ToneStyle, 4> Styles{{
        {"+", "32", {0x11602C, 0xE7F7EC, 0xB9EAC7}, {0x8BE3A4, 0x16291D, 0x1F4D2E}},
        {"~", "33", {0x734A00, 0xFFF6DE, 0xFBDF9B}, {0xF3CD72, 0x2E2713, 0x574511}},
        {"−", "31", {0x9E1622, 0xFDECEC, 0xF9C6C6}, {0xFFAFA9, 0x341C1D, 0x66272A}},
        {"!", "35", {0x5E2CA5, 0xF3ECFD, 0xDECBF8}, {0xD6BBFC, 0x291F3B, 0x483273}},
    }};
    return Styles.at(static_cast<std::size_t>(tone));
}

constexpr Tone toneOf(EntryKind kind)
{
    constexpr std::array<Tone, 3> Tones{Tone::Create, Tone::Update, Tone::Delete};
    return Tones.at(static_cast<std::size_t>(kind));
}

} // namespace leto
