#pragma once

#include "app/desktop/page/command_actions.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/review_page.h"
#include "tests/support/testing.h"

#include <QStackedWidget>

namespace leto::test {

/// Passes calls on to a real backend, and can lose the replies to submits, as a network does.
class LossyBackend : public Backend {
public:
    explicit LossyBackend(std::unique_ptr<Backend> real);

    QString location() const override { return m_real->location(); }
    Capabilities capabilities() const override { return m_real->capabilities(); }
    void send(const Envelope &envelope) override;

    int repliesToLose = 0;
    std::vector<std::string> submittedIds;

private:
    std::unique_ptr<Backend> m_real;
};

/// A bare window on a real store, for one page at a time, with a colleague who releases to the same store.
class Stage : public Navigator {
public:
    enum class Models { Tested, Untested };

    explicit Stage(Models models = Models::Tested);
    ~Stage() override;

    Workspace &workspace() const { return *m_workspace; }
    LossyBackend &backend() const { return static_cast<LossyBackend &>(m_workspace->backend()); }
    QWidget &window() const { return *m_window; }
    QString path(const QString &name) const { return m_folder.filePath(name); }

    /// The change that gives a namespace these items, creating it if need be.
    Change changeTo(const char *address, const Snapshot &items) const;
    /// The colleague submits, and the window hears of it.
    void release(const Change &change);
    void release(const char *address, std::string_view pairs, const std::string &title = {});
    NamespaceState state(const char *address) const;
    QString released(const char *address) const { return describe(state(address).items); }
    /// Makes the draft hold these items.
    DraftPtr edit(const char *address, const Snapshot &items);
    DraftPtr edit(const char *address, std::string_view pairs) { return edit(address, snapshotOf(pairs)); }

    template<typename Shown, typename... Arguments>
    Shown &open(Arguments &&...arguments)
    {
        auto *shown = new Shown(std::forward<Arguments>(arguments)...);
        show(shown);
        return *shown;
    }
    /// Null if none is open.
    Page *page() const { return static_cast<Page *>(m_window->currentWidget()); }
    template<typename Widget>
    Widget &find(const char *name) const
    {
        auto *widget = page() ? page()->findChild<Widget *>(name) : nullptr;
        if (!widget)
            qFatal("There is no widget named %s", name);
        return *widget;
    }
    ChangeTable &table() const { return find<ChangeTable>("entries"); }
    /// The rows of the diff, each as "[x] key|before|after".
    QStringList rows() const;
    /// What a banner says; empty while it is hidden.
    QString banner(const char *name) const;

    /// "Ctrl+Return"
    void press(const char *keys) const;
    void type(const QString &text) const;
    /// Clicks the visible button with this text.
    void click(const QString &text) const;
    void clickTickBox(int row) const;
    /// Returns once the backend and the page have nothing left to do.
    void settle() const;

    void openNamespace(const Address &address, const std::optional<std::string> &key) override;
    void openHistory(const Address & /*address*/, const std::optional<std::string> & /*key*/) override {}
    void openProposal(ProposalId /*id*/) override {}
    void reviewDrafts() override;
    void reviewChange(Change change, Ticks ticks) override;
    void savePlan(Change change) override { savedPlan = std::move(change); }
    void importFile(const Address & /*address*/, const QString & /*path*/) override {}
    void showStatus(const QString &message) override { status = message; }
    void closePage(Page *page) override;

    QString status;
    QString openedKey;
    std::optional<Change> savedPlan;

private:
    void show(Page *page);

    Models m_models;
    QTemporaryDir m_folder;
    Lifecycle m_lifecycle;
    std::unique_ptr<Backend> m_colleague;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<QStackedWidget> m_window;
    CommandActions *m_actions;
};

} // namespace leto::test
