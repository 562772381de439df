#pragma once

#include "app/desktop/editor/editor_page.h"
#include "app/desktop/editor/grid_view.h"
#include "tests/app/desktop/workspace/support/session.h"

namespace leto::test {

/// Stands where the main window would, and notes what the page asks of it.
struct Requests : Navigator {
    void openNamespace(const Address &address, const std::optional<std::string> &) override { opened = address; }
    void openHistory(const Address &, const std::optional<std::string> &key) override { historyKey = key; }
    void openProposal(ProposalId) override {}
    void reviewDrafts() override { ++reviews; }
    void reviewChange(Change given, Ticks) override { change = std::move(given); }
    void savePlan(Change given) override { change = std::move(given); }
    void importFile(const Address &, const QString &) override {}
    void showStatus(const QString &) override {}
    void closePage(Page *) override {}

    std::optional<Address> opened;
    std::optional<std::string> historyKey;
    std::optional<Change> change;
    int reviews = 0;
};

/// An editor page on the screen, over a real store, with the window's shortcuts.
class OpenEditor {
public:
    enum class Checks { WatchModel, None };

    explicit OpenEditor(const Site &site, Checks checks = Checks::WatchModel);

    template<typename Widget = QWidget>
    Widget &child(const char *name) const
    {
        auto *found = page.findChild<Widget *>(QLatin1String(name));
        if (!found)
            qFatal("The page has no widget named %s", name);
        return *found;
    }

    /// "Ctrl+Z", or several: "Down, Tab".
    void press(const char *keys) const;
    void type(const QString &text) const;
    void click(const char *widgetName) const;
    /// A cell in the row of the key.
    void click(std::string_view key, int column, Qt::KeyboardModifiers modifiers = {}) const;
    void clickHeader(int column) const;
    void paste(const QString &text) const;

    /// What the grid shows: "a=1 ~b=2".
    QString rows() const;
    QString changes() const { return changesOf(*draft); }

    Session session;
    const DraftPtr draft;
    Requests requests;
    EditorPage page;
    GridView &grid;
};

} // namespace leto::test
