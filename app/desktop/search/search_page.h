#pragma once

#include "app/desktop/page/page.h"
#include "core/model/records/search.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace leto {

class Banner;
class EmptyState;
class HitModel;
class HitTable;
class Navigator;
class ProgressIndicator;
class Workspace;

/// Searches the releases of every namespace as the user types, and turns a replacement into one change.
class SearchPage : public Page {
    Q_OBJECT

public:
    SearchPage(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);

    QString title() const override { return tr("Search"); }
    std::string environment() const override { return {}; }
    std::optional<Address> currentAddress() const override;
    std::optional<std::string> currentKey() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

    /// The results are behind the fields.
    bool isBusy() const { return m_asking; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeForm();
    QLineEdit *makeField(const char *name, const QString &label, const QString &placeholder);
    bool mustFollowStore() const;
    Result<SearchQuery> query() const;
    void noteQueryChanged();
    void search();
    void showResults(const SearchQuery &asked, Result<SearchResults> results);
    void showEmpty(const QString &heading, const QString &advice);
    void openCurrent();
    void replace();

    Workspace &m_workspace;
    Navigator &m_navigator;
    HitModel *m_hits;
    HitTable *m_table;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
    Banner *m_notice;
    ProgressIndicator *m_progress;
    QLabel *m_summary;
    QLineEdit *m_text = nullptr;
    QLineEdit *m_replacement = nullptr;
    QLineEdit *m_scope = nullptr;
    QCheckBox *m_matchCase = nullptr;
    QCheckBox *m_pattern = nullptr;
    QCheckBox *m_keys = nullptr;
    QCheckBox *m_values = nullptr;
    QCheckBox *m_comments = nullptr;
    QPushButton *m_replace = nullptr;
    QPushButton *m_edit = nullptr;
    /// One search is on its way at a time, so that fast typing never queues work in the service.
    bool m_asking = false;
    /// The fields, or the store, have changed since the last search was sent.
    bool m_fieldsChanged = false;
    bool m_storeChanged = false;
    /// Enter came before the results did.
    bool m_openWhenFound = false;
    /// Numbers the replacements, so that one which was cancelled or overtaken is dropped.
    int m_replacing = 0;
};

} // namespace leto
