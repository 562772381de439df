#pragma once

#include <QWidget>

class QPushButton;

namespace leto {

class ElidedLabel;
class ProposalActions;

/// The buttons of a proposal. One that the user may not use is disabled, and its tooltip says why.
class ProposalFooter : public QWidget {
    Q_OBJECT

public:
    explicit ProposalFooter(ProposalActions &actions);

signals:
    void copyRequested();

private:
    void follow();
    QString whyNotCopy() const;

    ProposalActions &m_actions;
    ElidedLabel *m_hint;
    QPushButton *m_withdraw;
    QPushButton *m_copy;
    QPushButton *m_reject;
    QPushButton *m_approve;
    QPushButton *m_unschedule;
    QPushButton *m_schedule;
    QPushButton *m_emergency;
    QPushButton *m_release;
};

} // namespace leto
