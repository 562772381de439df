#include "app/desktop/editor/rules_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/checks/rule_set.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>

namespace leto {
namespace {

bool asksNothing(const Rule &rule)
{
    return rule == Rule{.app = rule.app, .namespaceName = rule.namespaceName, .key = rule.key, .env = rule.env};
}

std::vector<Rule> rulesOfApp(const Catalog &catalog, const std::string &app)
{
    std::vector<Rule> rules = catalog.rules;
    std::erase_if(rules, [&](const Rule &rule) { return !sameName(rule.app, app); });
    return rules;
}

} // namespace

RulesDialog::RulesDialog(Workspace &workspace, Address address, const std::optional<std::string> &key, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_address(std::move(address)),
      m_base(rulesOfApp(workspace.catalog(), m_address.app)), m_rules(m_base),
      m_readOnly(whyNot(workspace, Role::Admin, Scope{{m_address.app}})),
      m_list(new TextTable("rules", tr("Rules"), {{tr("Key"), 220}, {tr("Namespace"), 150}, {tr("Requires")}})),
      m_error(new Banner), m_breaches(new Banner), m_remove(new QPushButton(iconOf(Icon::Delete), tr("Re&move")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_address.app == "*" ? tr("Validation rules for all apps")
                                        : fill(tr("Validation rules of %1"), m_address.app));
    m_list->setFrameShape(QFrame::StyledPanel);
    m_list->setPlaceholder(tr("This app has no rules yet."));
    m_error->setObjectName("ruleError");
    m_error->setClosable(false);
    m_breaches->setObjectName("breaches");
    m_breaches->setClosable(false);

    auto *add = new QPushButton(iconOf(Icon::Add), tr("&Add a rule"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(tr("Save"), QDialogButtonBox::AcceptRole);
    setButtonRole(m_save, ButtonRole::Primary);
    auto *tools = new QHBoxLayout;
    tools->addWidget(
        mutedLabel(m_readOnly.isEmpty() ? tr("Rules apply to every environment and cluster of the app.") : m_readOnly),
        1);
    tools->addWidget(add);
    tools->addWidget(m_remove);
    QVBoxLayout *layout = columnIn(this);
    layout->addLayout(tools);
    layout->addWidget(m_list, 1);
    for (QWidget *part : std::initializer_list<QWidget *>{makeForm(), m_error, m_breaches, buttons})
        layout->addWidget(part);
    for (QPushButton *button : {add, m_remove, m_save}) {
        button->setAutoDefault(false);
        button->setEnabled(m_readOnly.isEmpty());
    }
    m_save->setDefault(true);
    resize(760, 600);

    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &RulesDialog::check);
    connect(buttons, &QDialogButtonBox::accepted, this, &RulesDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, [this] { addRule({}); });
    connect(m_remove, &QPushButton::clicked, this, &RulesDialog::removeRule);
    connect(m_list, &TextTable::selectedRowChanged, this, &RulesDialog::showSelected);

    showRules();
    const std::vector<Rule> own = RuleSet(m_rules, m_address).rulesFor(key.value_or(""));
    if (key && own.empty() && m_readOnly.isEmpty()) {
        addRule(*key);
    } else {
        m_list->selectById(
            QString::number(own.empty() ? 0 : std::ranges::find(m_rules, own.front()) - m_rules.begin()));
        m_list->setFocus();
    }
    showSelected();
    check();
}

QWidget *RulesDialog::makeForm()
{
    const auto makeField = [this](const char *name, const QString &placeholder) {
        auto *field = new QLineEdit;
        field->setObjectName(name);
        field->setPlaceholderText(placeholder);
        connect(field, &QLineEdit::textChanged, this, &RulesDialog::takeFields);
        return field;
    };
    m_key = makeField("ruleKey", tr("A key or a pattern, such as db.*"));
    m_namespace = makeField("ruleNamespace", tr("A namespace, or * for all"));
    m_environment = makeField("ruleEnvironment", tr("All, unless you name one"));
    m_minimum = makeField("ruleMinimum", tr("Minimum"));
    m_minimum->setAccessibleName(tr("Minimum"));
    m_maximum = makeField("ruleMaximum", tr("Maximum"));
    m_maximum->setAccessibleName(tr("Maximum"));
    m_pattern = makeField("rulePattern", tr("A regex (RE2) that the whole value must match"));
    m_required = new QCheckBox(tr("&Required: the key can be neither deleted nor empty"));
    m_required->setObjectName("ruleRequired");
    m_choices = new QPlainTextEdit;
    m_choices->setObjectName("ruleChoices");
    m_choices->setPlaceholderText(tr("One value per line. The cell offers them as a list."));
    m_choices->setTabChangesFocus(true);
    m_choices->setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
    connect(m_required, &QCheckBox::toggled, this, &RulesDialog::takeFields);
    connect(m_choices, &QPlainTextEdit::textChanged, this, &RulesDialog::takeFields);

    auto *range = new QHBoxLayout;
    range->addWidget(m_minimum);
    range->addWidget(mutedLabel(QStringLiteral("–")));
    range->addWidget(m_maximum);
    m_fields = new QWidget;
    auto *form = new QFormLayout(m_fields);
    form->setContentsMargins(0, 6, 0, 0);
    form->addRow(tr("&Key"), m_key);
    form->addRow(tr("&Namespace"), m_namespace);
    form->addRow(tr("En&vironment"), m_environment);
    form->addRow(QString(), m_required);
    form->addRow(tr("Range"), range);
    form->addRow(tr("&One of"), m_choices);
    form->addRow(tr("Re&gex"), m_pattern);
    return m_fields;
}

void RulesDialog::addRule(const std::string &key)
{
    m_rules.push_back({m_address.app, m_address.name, key});
    showRules();
    m_list->selectById(QString::number(m_rules.size() - 1));
    (key.empty() ? static_cast<QWidget *>(m_key) : m_required)->setFocus();
}

void RulesDialog::removeRule()
{
    const std::size_t row = *m_list->selectedRow();
    m_rules.erase(m_rules.begin() + static_cast<std::ptrdiff_t>(row));
    showRules();
    m_list->selectById(QString::number(std::min(row, m_rules.size() - 1)));
    m_pause.start();
}

void RulesDialog::showRules()
{
    std::vector<TextTable::Row> rows;
    for (const Rule &rule : m_rules) {
        const bool isIdle = asksNothing(rule);
        rows.push_back(
            {.id = QString::number(rows.size()),
             .cells = {printable(rule.key),
                       printable(rule.env.empty() ? rule.namespaceName : rule.env + '/' + rule.namespaceName),
                       isIdle ? tr("nothing yet (not saved)") : describeDemands(rule)},
             .tone = isIdle || validateRule(rule) ? std::nullopt : std::optional(Tone::Delete),
             .muted = isIdle});
    }
    m_list->setRows(std::move(rows));
}

void RulesDialog::showSelected()
{
    if (m_filling)
        return;
    const QScopedValueRollback filling(m_filling, true);
    const auto row = m_list->selectedRow();
    const Rule rule = row ? m_rules.at(*row) : Rule();
    m_fields->setEnabled(row && m_readOnly.isEmpty());
    m_remove->setEnabled(m_fields->isEnabled());
    m_key->setText(toQString(rule.key));
    m_namespace->setText(toQString(rule.namespaceName));
    m_environment->setText(toQString(rule.env));
    m_required->setChecked(rule.required);
    m_minimum->setText(toQString(rule.minimum));
    m_maximum->setText(toQString(rule.maximum));
    m_pattern->setText(toQString(rule.pattern));
    QStringList choices;
    std::ranges::transform(rule.choices, std::back_inserter(choices), toQString);
    m_choices->setPlainText(choices.join(u'\n'));
}

void RulesDialog::takeFields()
{
    const auto row = m_list->selectedRow();
    if (m_filling || !row)
        return;
    const QScopedValueRollback filling(m_filling, true);
    Rule &rule = m_rules.at(*row);
    rule.key = toUtf8(m_key->text());
    rule.namespaceName = toUtf8(m_namespace->text().trimmed());
    rule.env = toUtf8(m_environment->text().trimmed());
    rule.required = m_required->isChecked();
    rule.minimum = toUtf8(m_minimum->text().trimmed());
    rule.maximum = toUtf8(m_maximum->text().trimmed());
    rule.pattern = toUtf8(m_pattern->text());
    // A list that was made elsewhere may hold what lines cannot, such as the empty value.
    if (sender() == m_choices) {
        rule.choices.clear();
        for (const QString &line : m_choices->toPlainText().split(u'\n', Qt::SkipEmptyParts))
            rule.choices.push_back(toUtf8(line));
    }
    showRules();
    m_pause.start();
}

tl::expected<std::vector<Rule>, std::pair<std::size_t, QString>> RulesDialog::wanted() const
{
    std::vector<Rule> rules;
    for (std::size_t row = 0; row < m_rules.size(); ++row) {
        if (asksNothing(m_rules[row]))
            continue;
        if (const Result<> valid = validateRule(m_rules[row]); !valid)
            return tl::unexpected(std::pair(row, valid.error().message));
        rules.push_back(m_rules[row]);
    }
    return rules;
}

void RulesDialog::check()
{
    const int number = ++m_check;
    const auto rules = wanted();
    if (!rules)
        return m_error->showError(rules.error().second);
    m_error->dismiss();
    const request::CheckRules trial{m_address.app, *rules == m_base ? std::nullopt : std::optional(*rules)};
    whenDone(m_workspace.backend().call(trial), this, [this, number](const Result<RuleReport> &report) {
        if (number == m_check)
            showBreaches(report.value_or(RuleReport()));
    });
}

void RulesDialog::showBreaches(const RuleReport &report)
{
    if (report.matchesNothing)
        return m_breaches->showMessage(Banner::Kind::Warning,
                                       tr("These rules match no namespace yet. Check the names in them."));
    if (report.total == 0)
        return m_breaches->dismiss();
    constexpr std::size_t MostListed = 3;
    QStringList lines{plural(report.total,
                             tr("%1 released key breaks these rules. It stays as it is until it is edited."),
                             tr("%1 released keys break these rules. They stay as they are until they are edited."))};
    for (const Breach &breach : std::span(report.breaches).first(std::min(MostListed, report.breaches.size())))
        lines += describeBreach(breach);
    m_breaches->showMessage(Banner::Kind::Warning, lines.join(u'\n'));
}

void RulesDialog::accept()
{
    m_pause.stop();
    const auto rules = wanted();
    if (!rules) {
        m_list->selectById(QString::number(rules.error().first));
        return m_error->showError(rules.error().second);
    }
    if (*rules == m_base)
        return QDialog::accept();
    m_save->setEnabled(false);
    const auto saved = m_workspace.backend().call(request::SetRules{m_address.app, m_base, *rules});
    whenDone(m_workspace.settledAfter(saved), this, [this](const Result<RuleReport> &report) {
        if (report)
            return QDialog::accept();
        m_save->setEnabled(true);
        m_error->showError(report.error().message);
        if (report.error().kind != ErrorKind::Conflict)
            return;
        m_error->addButton(tr("Merge my edits"), [this] { rebase(); })->setAutoDefault(false);
    });
}

void RulesDialog::rebase()
{
    const std::vector<Rule> theirs = rulesOfApp(m_workspace.catalog(), m_address.app);
    const auto has = [](const std::vector<Rule> &rules, const Rule &rule) {
        return std::ranges::count(rules, rule) > 0;
    };
    std::erase_if(m_rules, [&](const Rule &rule) { return has(m_base, rule) && !has(theirs, rule); });
    for (const Rule &rule : theirs) {
        if (!has(m_base, rule) && !has(m_rules, rule))
            m_rules.push_back(rule);
    }
    m_base = theirs;
    showRules();
    check();
}

} // namespace leto
