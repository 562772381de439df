#pragma once

#include "core/model/records/proposal.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QTextEdit;

namespace leto {

/// A proposal's description, what has been said and done since, and the box for the next remark.
class Discussion : public QWidget {
    Q_OBJECT

public:
    explicit Discussion(QWidget *parent = nullptr);

    void setProposal(const Proposal &proposal, const std::string &description);
    /// Why the user cannot comment now; empty if they can.
    void setObstacle(const QString &reason);

    std::string remark() const;
    /// Empties the box, unless it holds something else by now.
    void clearRemark(const std::string &sent);
    /// Whether the user is typing a remark.
    bool isTyping() const;

signals:
    void commentRequested();

protected:
    void changeEvent(QEvent *event) override;

private:
    void writeEvents();
    void updateButton();

    Proposal m_proposal;
    std::string m_description;
    QString m_obstacle;
    QTextEdit *m_events;
    QPlainTextEdit *m_remark;
    QPushButton *m_comment;
};

} // namespace leto
