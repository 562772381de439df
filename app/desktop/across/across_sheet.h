#pragma once

#include "app/desktop/compare/joint_undo.h"
#include "core/compare/spread.h"

#include <QTimer>

namespace leto {

class Workspace;

/// The drafts of many namespaces, and the keys that they have between them.
class AcrossSheet : public QObject {
    Q_OBJECT

public:
    /// A place in drafts() and one in keys().
    struct Cell {
        int space = 0;
        int key = 0;
    };

    struct KeyChoice {
        /// A key fits one that it contains in any letter case or, if that has a *, that it matches.
        std::vector<std::string> terms{};
        /// The terms are whole keys.
        bool areExact = false;
        bool onlyDifferences = false;
    };

    AcrossSheet(Workspace &workspace, QObject *parent);

    /// It follows the catalog from then on. Fails if nothing matches, or too much.
    Result<> setScopes(std::vector<Scope> scopes);
    void setKeyChoice(KeyChoice choice);
    /// While a cell is being typed in, rows and columns stay where they are.
    void setFrozen(bool frozen);

    bool isLoading() const;
    /// Those that are loaded and have keys.
    const std::vector<DraftPtr> &drafts() const { return m_shown; }
    /// A sentence for each that is not.
    QStringList leftOut() const;
    const std::vector<std::string> &keys() const { return m_keys; }
    const Spread &spreadOfKey(int key) const;

    /// As edited. Null if the namespace has no such key of its own.
    ItemPtr item(Cell cell) const;
    ItemPtr released(Cell cell) const;
    ItemPtr inherited(Cell cell) const;
    bool isEditable(int space) const;
    /// Most of those that have the key have one other value.
    bool standsOut(Cell cell) const;

    // Each is one undo step, and returns how many namespaces it had to leave alone.
    /// `seen` is what the user saw in the one cell that was typed in, so that a release meanwhile is merged.
    int setValues(std::span<const std::pair<Cell, std::string>> values, const std::optional<ItemPtr> &seen = {});
    int setEverywhere(const std::string &key, const std::string &value);
    int remove(std::span<const Cell> cells);
    int revert(std::span<const Cell> cells);
    void discard();
    JointUndo &undoSteps() { return m_undo; }

signals:
    void aboutToBeRebuilt();
    void rebuilt();
    void valuesChanged();
    void refused(const QString &reason);

private:
    Result<> followCatalog();
    void refresh();
    std::vector<std::string> chooseKeys(std::span<const DraftPtr> drafts) const;
    /// Calls `edit` once for each namespace that has some of the cells, with their places in `cells`.
    int editEach(std::span<const Cell> cells, const std::function<void(Draft &, std::span<const std::size_t>)> &edit);

    Workspace &m_workspace;
    std::vector<Scope> m_scopes;
    KeyChoice m_choice;
    std::vector<DraftPtr> m_drafts;
    std::vector<DraftPtr> m_shown;
    std::vector<std::string> m_keys;
    mutable std::unordered_map<int, Spread> m_spreads;
    JointUndo m_undo;
    QTimer m_refresh;
    bool m_isFrozen = false;
};

} // namespace leto
