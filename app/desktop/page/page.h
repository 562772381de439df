#pragma once

#include "app/desktop/page/command.h"
#include "core/model/address.h"

#include <QVariantMap>
#include <QWidget>

#include <any>

namespace leto {

/// What a tab holds. When it is shown it gets setFocus(), so give it a focus proxy.
class Page : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Plain text for the tab.
    virtual QString title() const = 0;
    /// The environment whose colour the tab takes; empty for none.
    virtual std::string environment() const;
    /// Marks the tab: there are edits that are not released, or not saved.
    virtual bool isModified() const { return false; }

    /// What History, Compare, Export and an import apply to.
    virtual std::optional<Address> currentAddress() const { return {}; }
    virtual std::optional<std::string> currentKey() const { return {}; }
    /// Selects the key, at once or when the page has loaded.
    virtual void showKey(const std::string &key);

    /// Moves text that is still in an editor into the draft. Called before a review, a switch of tabs and closing.
    virtual void commitEdits() {}
    /// Asked after commitEdits(): a sentence on what closing would lose, for the user to confirm. Empty if nothing.
    virtual QString lossOnClose() const { return {}; }

    /// What is to come back after a restart, such as column widths: strings, numbers and lists, never item values.
    virtual QVariantMap saveState() const { return {}; }
    /// Called at most once, straight after construction.
    virtual void restoreState(const QVariantMap &state);
    /// Undo steps that the page keeps beside those of the drafts, for the page that takes its place in another
    /// language.
    virtual std::any saveUndo() { return {}; }
    virtual void restoreUndo(const std::any & /*saved*/) {}

    /// Whether the page would run the command now. One that it does not support goes to the window, which has its own
    /// Review, SavePlan (both of all drafts), History, Compare and Export.
    virtual bool supports(Command command) const;
    virtual void run(Command command);

signals:
    /// The title, environment, modified mark, current address or supported commands may have changed.
    void stateChanged();

protected:
    /// Gives Undo, Copy and the like to the page's text field that has the focus. False if there is none.
    bool runInTextField(Command command);
};

} // namespace leto
