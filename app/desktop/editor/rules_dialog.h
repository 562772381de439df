#pragma once

#include "core/model/requests/rule_requests.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace leto {

class Banner;
class TextTable;
class Workspace;

/// Shows the rules of an app, and lets its admin edit them. While they do, it lists the released keys that would
/// break them.
class RulesDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts on the rule for the key or, if there is none, on a new one for it.
    RulesDialog(Workspace &workspace, Address address, const std::optional<std::string> &key, QWidget *parent);

    /// Saves.
    void accept() override;

private:
    QWidget *makeForm();
    void addRule(const std::string &key);
    void removeRule();
    void showRules();
    void showSelected();
    void takeFields();
    /// Without those that ask nothing. Names the place in the list of the first that is not valid.
    tl::expected<std::vector<Rule>, std::pair<std::size_t, QString>> wanted() const;
    void check();
    /// Takes over the rules that someone else has added or removed meanwhile.
    void rebase();
    void showBreaches(const RuleReport &report);

    Workspace &m_workspace;
    const Address m_address;
    std::vector<Rule> m_base;
    std::vector<Rule> m_rules;
    /// Why they can only be read; empty if they can be edited.
    const QString m_readOnly;
    bool m_filling = false;
    /// Numbers the checks, so that a late reply about earlier rules is dropped.
    int m_check = 0;
    QTimer m_pause;
    TextTable *m_list;
    Banner *m_error;
    Banner *m_breaches;
    QWidget *m_fields = nullptr;
    QLineEdit *m_key = nullptr;
    QLineEdit *m_namespace = nullptr;
    QLineEdit *m_environment = nullptr;
    QCheckBox *m_required = nullptr;
    QLineEdit *m_minimum = nullptr;
    QLineEdit *m_maximum = nullptr;
    QPlainTextEdit *m_choices = nullptr;
    QLineEdit *m_pattern = nullptr;
    QPushButton *m_remove;
    QPushButton *m_save = nullptr;
};

} // namespace leto
