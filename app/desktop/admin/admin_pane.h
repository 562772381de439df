#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/workspace/workspace.h"

#include <QPointer>

class QHBoxLayout;

namespace leto {

/// One table of the administration, under a heading and its buttons. While it shows, it follows the store.
class AdminPane : public QWidget {
    Q_OBJECT

protected:
    AdminPane(Workspace &workspace, const QString &heading, TextTable *table);

    Workspace &workspace() const { return m_workspace; }
    TextTable &table() const { return *m_table; }
    Banner &message() const { return *m_message; }
    void setHeading(const QString &heading);
    void addControl(QWidget *control);
    /// Below the heading's row.
    void addStrip(QWidget *strip);
    /// `obstacle` says why the button cannot be used now, and is asked whenever that may have changed. A button that
    /// is `forSelection` also needs a selected row.
    QPushButton *addButton(const QString &text, bool forSelection, std::function<QString()> obstacle,
                           std::function<void()> handler);
    /// Asks before something that cannot be taken back.
    void confirm(const QString &question, const QString &answer, std::function<void()> then);

    /// Warns if what was just made for the scope has nothing to apply to.
    void noteMatch(bool matchesNothing, const Scope &scope);

    /// Also reloads every few seconds while it shows, for what the feed says nothing of.
    void poll();
    void updateButtons();

    virtual void reload() = 0;

    /// Calls `then` with the answer, unless a later read has overtaken it.
    template<typename Request, typename Handler>
    void read(Request request, Handler then)
    {
        whenDone(m_workspace.backend().call(std::move(request)), this,
                 [this, then, number = ++m_reads](request::ResultOf<Request> result) {
                     if (number != m_reads)
                         return;
                     if (!result)
                         return m_readError->showError(result.error().message);
                     m_readError->dismiss();
                     then(std::move(*result));
                 });
    }

    /// The outcome goes to the dialog, if there is one, and else an error shows in the pane.
    template<typename Request>
    void write(Request request, FormDialog *dialog = nullptr)
    {
        m_message->dismiss();
        whenDone(m_workspace.settledAfter(m_workspace.backend().call(std::move(request))), this,
                 [this, dialog = QPointer(dialog)](const request::ResultOf<Request> &result) {
                     conclude(result ? Result<>() : Failure(result.error()), dialog);
                 });
    }

    /// Also calls `then` with what the write gave, even if the user has closed the dialog meanwhile.
    template<typename Request, typename Handler>
    void write(Request request, FormDialog *dialog, Handler then)
    {
        m_message->dismiss();
        whenDone(m_workspace.settledAfter(m_workspace.backend().call(std::move(request))), this,
                 [this, dialog = QPointer(dialog), then](const request::ResultOf<Request> &result) {
                     conclude(result ? Result<>() : Failure(result.error()), dialog);
                     if (result)
                         then(*result);
                 });
    }

    /// Shows the reason in place of the rows, and returns whether there is one.
    bool isBarredBy(const QString &reason);
    void showEvent(QShowEvent *event) override;

private:
    struct Action {
        QPushButton *button;
        bool forSelection;
        std::function<QString()> obstacle;
    };

    void conclude(const Result<> &result, FormDialog *dialog);

    Workspace &m_workspace;
    TextTable *m_table;
    QLabel *m_heading;
    QHBoxLayout *m_header;
    Banner *m_readError;
    Banner *m_message;
    std::vector<Action> m_actions;
    int m_reads = 0;
};

/// A field for a pane's header, with its label as the placeholder.
QLineEdit *filterField(const char *name, const QString &label, int width);

} // namespace leto
