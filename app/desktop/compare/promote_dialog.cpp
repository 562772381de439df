#include "app/desktop/compare/promote_dialog.h"

#include "app/desktop/compare/column_spec.h"
#include "app/desktop/compare/compare_column.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QRadioButton>
#include <QScrollArea>
#include <QtConcurrentRun>

namespace leto {
namespace {

QString listOf(const std::vector<KeyInNamespace> &keys)
{
    QStringList names;
    for (const KeyInNamespace &key : keys)
        names += inQuotes(key.key);
    names.removeDuplicates();
    return fewOf(names, 4);
}

} // namespace

PromoteDialog::PromoteDialog(Workspace &workspace, Navigator &navigator, PromotionRequest start, QWidget *parent,
                             std::shared_ptr<CompareColumn> otherStore)
    : FormDialog(tr("Promote"), tr("Review…"), parent), m_workspace(workspace), m_navigator(navigator),
      m_start(std::move(start)), m_otherStore(std::move(otherStore)), m_source(new QComboBox),
      m_targetArea(new QScrollArea), m_counts(new CountsLabel), m_outcome(mutedLabel())
{
    const Catalog &catalog = workspace.catalog();
    m_sources = m_start.release || m_start.asOfRelease || m_otherStore ? std::vector{m_start.source}
                                                                       : namesakesOf(catalog, m_start.source);
    for (const Address &address : acrossEnvironments(catalog, m_start.source)) {
        // A whole app can leave an environment that lacks this one namespace.
        if (m_start.wholeApp && !catalog.find(address))
            m_sources.push_back(address);
    }
    if (m_sources.empty())
        m_sources = {m_start.source};
    for (const Address &address : m_sources) {
        m_source->addItem(environmentIcon(address.env, catalog.isProtected(address.env)),
                          toQString(address.app) + u'/' + nameOfPlace(address));
        if (address == m_start.source)
            m_source->setCurrentIndex(m_source->count() - 1);
    }
    if (m_otherStore)
        m_source->setItemText(0, m_otherStore->spec().label());
    else if (m_start.asOfRelease)
        m_source->setItemText(0, ColumnSpec{ColumnKind::Release, m_start.source, *m_start.asOfRelease}.label());
    m_source->setEnabled(m_sources.size() > 1);
    m_targetArea->setFrameShape(QFrame::NoFrame);
    m_targetArea->setWidgetResizable(true);
    m_targetArea->setFocusPolicy(Qt::NoFocus);
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(5 * fontMetrics().lineSpacing());
    m_counts->setMinimumHeight(fontMetrics().lineSpacing());

    addRow("source", tr("From"), m_source);
    addScopes();
    addRow("targets", tr("To"), m_targetArea);
    addRow("counts", {}, m_counts);
    addRow("outcome", {}, m_outcome);
    setAction([this] { proceed(); });
    connect(m_source, &QComboBox::currentIndexChanged, this, &PromoteDialog::listTargets);
    listTargets();
    if (!m_targets.empty())
        m_targets.front().second->setFocus();
}

void PromoteDialog::addScopes()
{
    if (m_start.release) {
        addRow("what", tr("What"),
               plainLabel(fill(tr("Only what release %1 of %2 changed"), *m_start.release, m_start.source.name)));
        return;
    }
    auto *group = new QWidget(this);
    auto *scopes = new QVBoxLayout(group);
    scopes->setContentsMargins(0, 2, 0, 4);
    scopes->setSpacing(5);
    const auto add = [&](const QString &text, bool isChosen) {
        auto *button = new QRadioButton(withoutMnemonics(text), group);
        button->setChecked(isChosen);
        scopes->addWidget(button);
        connect(button, &QRadioButton::clicked, this, &PromoteDialog::prepare);
        return button;
    };
    // The cursor always selects one key, so only a larger selection shows an intent.
    const std::size_t keys = m_start.options.keys.size();
    if (keys > 0)
        m_selectedKeys = add(keys == 1 ? fill(tr("Only %1"), inQuotes(m_start.options.keys.front()))
                                       : fill(tr("The %1 selected keys"), keys),
                             keys > 1);
    add(fill(tr("All keys of %1"), m_start.source.name), keys <= 1 && !m_start.wholeApp);
    if (!m_start.asOfRelease)
        m_wholeApp = add(fill(tr("Every namespace of %1"), m_start.source.app), m_start.wholeApp);
    addRow("what", tr("What"), group);
}

void PromoteDialog::listTargets()
{
    const Catalog &catalog = m_workspace.catalog();
    auto *list = new QWidget;
    auto *layout = new QVBoxLayout(list);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    m_targets.clear();
    const Address &source = m_sources.at(m_source->currentIndex());
    std::vector<Address> targets = promotionTargetsOf(catalog, source);
    if (m_otherStore && std::ranges::count(targets, source) == 0)
        targets.insert(targets.begin(), source);
    for (const Address &address : targets) {
        auto *box = new QCheckBox(nameOfPlace(address));
        box->setIcon(environmentIcon(address.env, catalog.isProtected(address.env)));
        connect(box, &QCheckBox::toggled, this, &PromoteDialog::prepare);
        layout->addWidget(box);
        m_targets.emplace_back(address, box);
    }
    if (m_targets.empty())
        layout->addWidget(mutedLabel(tr("There is no other environment yet. Create one in the tree.")));
    m_targetArea->setWidget(list);
    m_targetArea->setFixedHeight(std::min(list->sizeHint().height(), 14 * fontMetrics().height()));
    for (QWidget *previous = m_wholeApp ? static_cast<QWidget *>(m_wholeApp) : m_source;
         const auto &[address, box] : m_targets)
        setTabOrder(std::exchange(previous, box), box);
    prepare();
}

PromotionRequest PromoteDialog::request() const
{
    PromotionRequest request{.source = m_sources.at(m_source->currentIndex()),
                             .wholeApp = m_wholeApp && m_wholeApp->isChecked(),
                             .release = m_start.release,
                             .asOfRelease = m_start.asOfRelease};
    if (m_selectedKeys && m_selectedKeys->isChecked())
        request.options = {.keys = m_start.options.keys, .isSelection = true};
    for (const auto &[address, box] : m_targets) {
        if (box->isEnabled() && box->isChecked())
            request.targets.push_back(address);
    }
    return request;
}

void PromoteDialog::whenPromoted(const std::function<void(Result<Promotion>)> &then)
{
    const Catalog &whole = m_workspace.catalog();
    const Catalog catalog{.storeId = whole.storeId,
                          .user = whole.user,
                          .grants = whole.grants,
                          .publicKey = whole.publicKey,
                          .reveals = whole.reveals};
    const PromotionRequest chosen = request();
    const Connected own{m_workspace.backend(), whole};
    const PendingPromotionInput reading(m_otherStore ? *m_otherStore->otherStore() : own, own, chosen);
    whenDone(QtConcurrent::run([reading] { return reading.wait(); }), this, [=, this](Result<PromotionInput> input) {
        if (!input)
            return then(Failure(input.error()));
        const PendingMatches matches(m_workspace.backend(), questionsOf(catalog, input->routes));
        const auto work = [=, isFromOtherStore = m_otherStore != nullptr] {
            Result<Promotion> promotion = promote(catalog, input->routes, input->marks, chosen.options, matches.wait());
            if (promotion && isFromOtherStore)
                promotion->withdrawSecrets();
            return promotion;
        };
        whenDone(QtConcurrent::run(work), this, then);
    });
}

void PromoteDialog::prepare()
{
    const std::string &from = m_sources.at(m_source->currentIndex()).env;
    for (const auto &[address, box] : m_targets) {
        const bool isEnvironment =
            sameName(address.cluster, DefaultCluster) && (m_otherStore || !sameName(address.env, from));
        box->setEnabled(isEnvironment || !m_wholeApp || !m_wholeApp->isChecked());
    }
    const int preview = ++m_preview;
    const PromotionRequest chosen = request();
    m_counts->setCounts({});
    m_outcome->setText(chosen.targets.empty() ? tr("Tick the targets. You review the change before it is released.")
                                              : tr("Comparing…"));
    if (chosen.targets.empty())
        return;
    whenPromoted([this, preview](const Result<Promotion> &promotion) {
        if (preview != m_preview)
            return;
        if (promotion)
            showOutcome(*promotion);
        else
            m_outcome->setText(promotion.error().message);
    });
}

void PromoteDialog::showOutcome(const Promotion &promotion)
{
    QStringList lines;
    QStringList created;
    for (const ItemChangeSet &set : promotion.offered.sets) {
        if (set.action() == NamespaceAction::Create)
            created += toQString(set.address.toShortString());
    }
    if (promotion.offered.sets.empty())
        lines += tr("There is nothing to promote.");
    if (!created.isEmpty())
        lines += fill(tr("Creates %1."), fewOf(created, 4));
    if (!promotion.kept.empty())
        lines += fill(tr("Deleted only if you tick them in the review: %1."), listOf(promotion.kept));
    if (!promotion.secrets.empty())
        lines += fill(m_otherStore ? tr("Secrets stay in their own store: %1.")
                                   : tr("Secrets are promoted only if you tick them in the review: %1."),
                      listOf(promotion.secrets));
    if (!promotion.skipped.empty())
        lines += fill(tr("Skipped, as meant to differ: %1."), listOf(promotion.skipped));
    const PromotionRequest chosen = request();
    const Scope scope = chosen.wholeApp ? Scope{{chosen.source.app, chosen.source.env}} : Scope::of(chosen.source);
    if (!m_otherStore && std::ranges::any_of(m_workspace.openDrafts(), [&](const DraftPtr &draft) {
            return scope.contains(draft->address());
        }))
        lines += tr("Your unreleased edits to the source are not promoted.");
    m_counts->setCounts(countEntries(promotion.offered));
    m_outcome->setText(lines.join(u'\n'));
}

void PromoteDialog::proceed()
{
    if (request().targets.empty())
        return finish(fail(ErrorKind::Invalid, tr("Tick at least one target.")));
    // Worked out anew, as the dialog may have been open for a while.
    whenPromoted([this, preview = m_preview](Result<Promotion> promotion) {
        if (!isVisible())
            return;
        if (preview != m_preview)
            return finish(fail(ErrorKind::Invalid, tr("The selection has changed. Press Review again.")));
        if (!promotion)
            return finish(Failure(promotion.error()));
        if (promotion->offered.sets.empty())
            return finish(fail(ErrorKind::Invalid, tr("There is nothing to promote.")));
        finish({});
        m_navigator.reviewChange(std::move(promotion->offered), std::move(promotion->ticked));
    });
}

QString PromoteDialog::nameOfPlace(const Address &address) const
{
    return ColumnSpec{ColumnKind::Namespace, address}.shortLabel(m_start.source);
}

} // namespace leto
