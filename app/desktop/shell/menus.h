#pragma once

#include "app/desktop/look/language.h"
#include "app/desktop/shell/palette.h"

class QMenuBar;

namespace leto {

class CommandActions;
class Navigator;
class Workspace;

/// Every command in its menu, and the choices of theme and language.
void fillMenuBar(QMenuBar &bar, const CommandActions &actions, const std::function<void(Language)> &chooseLanguage);

/// Every namespace, then every command that is possible now, the settings in the menu bar, and the commands that are
/// barred, with the reason.
std::vector<Palette::Choice> paletteChoices(const Workspace &workspace, Navigator &navigator,
                                            const CommandActions &actions, const QMenuBar &bar);

} // namespace leto
