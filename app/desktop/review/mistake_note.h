#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/review/change_model.h"

namespace leto {

class Workspace;

/// Points out what is allowed in the ticked part of a change, and probably not meant. It looks in the background.
class MistakeNote : public Banner {
    Q_OBJECT

public:
    /// The model must outlive it. Without a workspace it finds only what the change itself shows.
    MistakeNote(const ChangeModel &model, Workspace *workspace, QWidget *parent = nullptr);

signals:
    void entryRequested(leto::EntryRef entry);

private:
    struct Finding {
        Address address;
        std::string key;
        QString message;
    };

    void readItems();
    void search();
    void showFindings(std::vector<Finding> findings);
    void showNext();

    const ChangeModel &m_model;
    Workspace *m_workspace;
    /// The released items, by namespace id.
    std::map<std::string, Snapshot> m_items;
    std::vector<Finding> m_findings;
    std::size_t m_next = 0;
    /// These number the changes and the searches, so that a late answer is dropped.
    int m_change = 0;
    int m_search = 0;
    int m_unread = 0;
    bool m_searching = false;
};

} // namespace leto
