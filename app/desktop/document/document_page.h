#pragma once

#include "app/desktop/editor/editor_page.h"

class QComboBox;

namespace leto {

class DocumentText;

/// The editor of a document: its keys in the table, its own text, or both side by side.
class DocumentPage : public EditorPage {
    Q_OBJECT

public:
    DocumentPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, QWidget *parent = nullptr);
    ~DocumentPage() override;

    std::optional<std::string> currentKey() const override;
    void showKey(const std::string &key) override;
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    bool showFirstFault() override;
    std::optional<QString> obstacleTo(View view) override;
    void showConflict() override;
    void reveal(RowId id, int column) override;

private:
    DocumentPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, DocumentText *text,
                 QWidget *parent);

    void followDraft();
    void followGrid();
    void followText(const std::string &key);
    void showSections();
    void showRefusal();
    void showLayering();
    void showInText(const std::string &key);

    DocumentText *m_documentText;
    QComboBox *m_sections;
    Banner *m_refusal;
    Banner *m_layering;
    /// What the switch was last filled from.
    std::vector<std::string> m_sectionNames;
    bool m_followsText = false;
};

} // namespace leto
