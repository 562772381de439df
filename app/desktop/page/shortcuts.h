#pragma once

#include "app/desktop/page/command.h"

#include <QObject>

#include <functional>

namespace leto {

enum class KeyScheme { Linux, Windows, Mac };

KeyScheme nativeKeyScheme();

using StandardBindings = std::function<QList<QKeySequence>(QKeySequence::StandardKey)>;

/// Gives the commands their shortcuts on one system: Leto's own first, and then the system's standard ones that no
/// command has yet. Keys that the system keeps for itself are replaced.
void adaptShortcuts(std::vector<CommandInfo> &table, KeyScheme scheme, const StandardBindings &standard);

/// Windows reports AltGr as Ctrl+Alt. This keeps the window's shortcuts from taking a character that is typed with it.
class AltGrGuard : public QObject {
public:
    explicit AltGrGuard(QWidget *window);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace leto
