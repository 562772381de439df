#pragma once

#include "app/desktop/look/banner.h"

class QLineEdit;

namespace leto {

class Submission;

/// Shows a submission's question before a release to a protected environment or in an emergency. It takes one
/// deliberate action: a click, or a fresh press of Enter or Space. Ctrl+Enter, however often it is pressed or however
/// long it is held, does not answer it. Escape declines.
class ConfirmBar : public Banner {
    Q_OBJECT

public:
    explicit ConfirmBar(Submission &submission);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void follow();
    QString describeEmergency() const;
    void confirm();

    Submission &m_submission;
    /// It keeps its text for the next emergency.
    QLineEdit *m_reason;
};

} // namespace leto
