#pragma once

#include "app/desktop/page/command.h"
#include "app/desktop/review/submission.h"

#include <QWidget>

class QHBoxLayout;
class QLineEdit;
class QPushButton;

namespace leto {

class Banner;
class DescriptionEdit;

/// The title, the description and the buttons of a review. It offers the routes that the submission has, and says why
/// others are closed.
class ReviewFooter : public QWidget {
    Q_OBJECT

public:
    explicit ReviewFooter(Submission &submission);

    QLineEdit &title() const { return *m_title; }
    DescriptionEdit &description() const { return *m_description; }
    /// Puts a button before those that send.
    void addButton(QWidget *button);
    /// Why the change cannot go to some clients only; empty if it can.
    void setGrayObstacle(const QString &obstacle);

signals:
    void commandChosen(leto::Command command);
    void routeChosen(leto::Submission::Route route);

private:
    void offerRoutes();
    void offerDescription();
    void explainRoutes();

    Submission &m_submission;
    Banner *m_route;
    QLineEdit *m_title;
    DescriptionEdit *m_description;
    /// The proposal whose description was last brought in.
    ProposalId m_revised = 0;
    QHBoxLayout *m_buttons;
    QPushButton *m_report;
    QPushButton *m_savePlan;
    QPushButton *m_sendToGray;
    QPushButton *m_emergency;
    QPushButton *m_propose;
    QPushButton *m_submit;
};

} // namespace leto
