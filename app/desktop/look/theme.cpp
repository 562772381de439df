#include "app/desktop/look/theme.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/system_scheme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFontDatabase>
#include <QPointer>
#include <QToolTip>

namespace leto {
namespace {

struct ThemeState {
    Appearance appearance = Appearance::System;
    bool dark = false;
    QPointer<SystemScheme> system;
};

ThemeState &themeState()
{
    static ThemeState state;
    return state;
}

QPalette paletteOf(const ThemeColours &colours)
{
    QPalette palette(colours.button, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.disabledText);
    }
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.base);
    palette.setColor(QPalette::PlaceholderText, colours.mutedText);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::LinkVisited, colours.accent);
    palette.setColor(QPalette::Light, colours.base);
    palette.setColor(QPalette::Midlight, colours.gridLine);
    palette.setColor(QPalette::Mid, colours.border);
    palette.setColor(QPalette::Dark, colours.border);
    return palette;
}

} // namespace

void applyTheme(Appearance appearance)
{
    ThemeState &state = themeState();
    if (!state.system) {
        state.system = new SystemScheme(QApplication::instance());
        QObject::connect(state.system, &SystemScheme::changed, state.system, [] { applyTheme(currentAppearance()); });
        QApplication::setStyle(new FlatStyle);
    }
    state.appearance = appearance;
    state.dark = appearance == Appearance::System ? state.system->isDark() : appearance == Appearance::Dark;
    const QPalette palette = paletteOf(themeColours());
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Appearance currentAppearance()
{
    return themeState().appearance;
}

bool isDarkTheme()
{
    return themeState().dark;
}

const ThemeColours &themeColours()
{
    static const ThemeColours light{.window = 0xF4F5F7,
                                    .base = 0xFFFFFF,
                                    .button = 0xFFFFFF,
                                    .text = 0x1D2330,
                                    .mutedText = 0x565F70,
                                    .disabledText = 0x9AA1AE,
                                    .border = 0xD3D7DF,
                                    .gridLine = 0xEBEDF1,
                                    .hover = 0xE8EAEF,
                                    .selection = 0xD5E4FC,
                                    .accent = 0x1D5BCB,
                                    .primary = 0x2563D6,
                                    .danger = 0xC22A35};
    static const ThemeColours dark{.window = 0x22252B,
                                   .base = 0x191B20,
                                   .button = 0x2E323A,
                                   .text = 0xE2E5EB,
                                   .mutedText = 0xA9B1BF,
                                   .disabledText = 0x666D7A,
                                   .border = 0x3B404A,
                                   .gridLine = 0x282B32,
                                   .hover = 0x323741,
                                   .selection = 0x253C63,
                                   .accent = 0x86B3FF,
                                   .primary = 0x2F6BDB,
                                   .danger = 0xC4343E};
    return isDarkTheme() ? dark : light;
}

Tint tintOf(Tone tone)
{
    const ToneColours colours = isDarkTheme() ? styleOf(tone).dark : styleOf(tone).light;
    return {colours.text, colours.background, colours.emphasis};
}

QString signOf(Tone tone)
{
    return toQString(styleOf(tone).sign);
}

QColor rowBackground(std::optional<Tone> tone, bool selected)
{
    if (selected)
        return themeColours().selection;
    return tone ? tintOf(*tone).background : themeColours().base;
}

QFont monoFont()
{
#ifdef Q_OS_WIN
    // Qt's choice there is Courier New, which is too thin to read at this size.
    static const QString family = QStringLiteral("Consolas");
#else
    static const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
#endif
    QFont font = QApplication::font();
    font.setFamily(family);
    font.setStyleHint(QFont::Monospace);
    return font;
}

QFont headingFont()
{
    QFont font = QApplication::font();
    font.setBold(true);
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 1.15);
    return font;
}

int rowHeight()
{
    return QFontMetrics(monoFont()).height() + 10;
}

void setButtonRole(QAbstractButton *button, ButtonRole role)
{
    button->setProperty(FlatStyle::RoleProperty, static_cast<int>(role));
    button->update();
}

} // namespace leto
