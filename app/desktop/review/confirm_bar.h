#pragma once

#include "app/desktop/look/banner.h"

namespace leto {

/// Asks for one deliberate action: a click, or a fresh press of Enter or Space. Ctrl+Enter, however often it is
/// pressed or however long it is held, does not answer it. Escape declines.
class ConfirmBar : public Banner {
    Q_OBJECT

public:
    explicit ConfirmBar(QWidget *parent = nullptr);

    void ask(const QString &question, const QString &answer);
    /// The question before a release to protected environments, or one by which clients lose something. Either text
    /// may be empty.
    void askToRelease(const QString &environments, const QString &loss, bool isGray);
    bool isAsking() const { return !isHidden(); }
    /// Takes the question away, and gives the focus back.
    void withdraw();

signals:
    void confirmed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace leto
