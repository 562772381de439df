#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace leto {

class ValueList;

/// What the store knows about one key: its value in the other environments, and the releases that changed it. It asks
/// only while it is visible and the key has stopped changing.
class KeyContext : public QWidget {
    Q_OBJECT

public:
    KeyContext(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent = nullptr);

    void setKey(std::string key);

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Sibling {
        NamespaceInfo info;
        Reply<NamespaceState> state;
    };

    void load();
    void loadSiblings();
    void showSiblings();
    void showHistory(const Result<std::vector<HistoryRecord>> &records);
    std::optional<Entry> chosenRollback() const;
    void rollBack();

    Workspace &m_workspace;
    Navigator &m_navigator;
    Draft &m_draft;
    std::string m_key;
    std::vector<Sibling> m_siblings;
    std::vector<HistoryRecord> m_records;
    /// Replies to earlier requests are dropped.
    int m_request = 0;
    QTimer m_pause;
    QLabel *m_siblingsHeading;
    ValueList *m_siblingList;
    QLabel *m_historyNote;
    ValueList *m_historyList;
    QWidget *m_historyButtons;
    QPushButton *m_rollBack;
};

} // namespace leto
