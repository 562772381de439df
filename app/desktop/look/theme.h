#pragma once

#include "core/model/palette.h"

#include <QColor>
#include <QFont>

class QAbstractButton;

/// The colours and fonts of the window. Ask for them while painting and keep none: the theme can change at any time,
/// and every widget is then repainted. For the GUI thread only.
namespace leto {

enum class Appearance { System, Light, Dark };

template<>
struct EnumNames<Appearance> {
    static constexpr std::array<std::string_view, 3> values{"system", "light", "dark"};
};

/// Sets the application's style and palette. Call it before the first widget is made, and again to switch.
void applyTheme(Appearance appearance);
Appearance currentAppearance();
bool isDarkTheme();

struct ThemeColours {
    QColor window;
    /// Behind tables and editors.
    QColor base;
    QColor button;
    QColor text;
    /// For what matters less. It is also the palette's PlaceholderText.
    QColor mutedText;
    QColor disabledText;
    QColor border;
    QColor gridLine;
    QColor hover;
    /// Behind selected rows. It is a tint on which text keeps its own colour, tones included.
    QColor selection;
    /// For links, the focus and the current cell.
    QColor accent;
    /// Behind the white text of buttons.
    QColor primary;
    QColor danger;
};

const ThemeColours &themeColours();

struct Tint {
    QColor text;
    QColor background;
    /// Behind the characters that differ.
    QColor emphasis;
};

Tint tintOf(Tone tone);
/// "+", "~", "−" or "!".
QString signOf(Tone tone);
/// What to fill a row or cell with; no tone for an unchanged one.
QColor rowBackground(std::optional<Tone> tone, bool selected);

/// For keys and values.
QFont monoFont();
QFont headingFont();
/// Of one line in a table.
int rowHeight();

enum class ButtonRole { Normal, Primary, Danger };
void setButtonRole(QAbstractButton *button, ButtonRole role);

} // namespace leto
