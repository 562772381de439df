#include "app/desktop/tree/sidebar.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/page/command.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/tree/create_dialog.h"
#include "app/desktop/tree/draft_list.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/change/compose.h"
#include "core/model/spring_names.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace leto {
namespace {

QToolButton *sidebarButton(const QString &name, const QString &toolTip)
{
    auto *button = new QToolButton;
    button->setObjectName(name);
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setAutoRaise(true);
    return button;
}

/// Disables the menu's last line if there is a reason to, and gives that as its tooltip.
void barLastLine(QMenu &menu, const QString &reason)
{
    if (reason.isEmpty())
        return;
    menu.setToolTipsVisible(true);
    menu.actions().constLast()->setEnabled(false);
    menu.actions().constLast()->setToolTip(plainToolTip(reason));
}

} // namespace

Sidebar::Sidebar(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_navigator(navigator), m_filter(new QLineEdit),
      m_tree(new NamespaceTree(workspace)), m_nothing(mutedLabel(tr("No namespace matches."))), m_banner(new Banner),
      m_draftsPane(new QWidget), m_draftsHeading(mutedLabel()), m_drafts(new DraftList)
{
    m_filter->setObjectName("treeFilter");
    m_filter->setPlaceholderText(tr("Find namespace…"));
    m_filter->setAccessibleName(tr("Find namespace"));
    m_filter->setClearButtonEnabled(true);
    m_filter->installEventFilter(this);
    setFocusProxy(m_filter);
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->hide();
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_tree->setFilter(text);
        m_nothing->setText(m_tree->isCut() ? fill(tr("The first %1 that match."), TreeModel::MostFiltered)
                                           : tr("No namespace matches."));
        m_nothing->setVisible(m_tree->isCut() || (!text.isEmpty() && !m_tree->firstNamespace().isValid()));
    });

    QToolButton *add = sidebarButton("create", tr("New app, environment, cluster or namespace"));
    add->setIcon(iconOf(Icon::Add));
    connect(add, &QToolButton::clicked, this, [this, add] {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addCreateActions(*menu, m_tree->currentNode());
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    auto *top = new QHBoxLayout;
    top->setContentsMargins(8, 0, 4, 6);
    top->setSpacing(2);
    top->addWidget(m_filter);
    top->addWidget(add);

    QToolButton *review =
        sidebarButton("reviewDrafts", fill(tr("Review all drafts (%1)"), shortcutText(Command::Review)));
    review->setText(tr("Review"));
    connect(review, &QToolButton::clicked, this, [this] { m_navigator.reviewDrafts(); });
    auto *draftsLayout = new QGridLayout(m_draftsPane);
    draftsLayout->setContentsMargins(0, 4, 0, 4);
    draftsLayout->setSpacing(0);
    m_draftsHeading->setIndent(10);
    draftsLayout->addWidget(m_draftsHeading, 0, 0);
    draftsLayout->addWidget(review, 0, 1);
    draftsLayout->addWidget(m_drafts, 1, 0, 1, 2);

    stackIn(this, {m_nothing, m_tree, m_banner, m_draftsPane}, m_tree)->insertLayout(0, top);

    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &Sidebar::showMenu);
    connect(m_tree, &NamespaceTree::chosen, this,
            [this](const TreeRow &node) { emit namespaceChosen(node.address(), node.namespaceId); });
    connect(m_tree, &NamespaceTree::deleteRequested, this, &Sidebar::reviewDeletion);
    connect(m_drafts, &DraftList::chosen, this, &Sidebar::openDraft);
    connect(&workspace, &Workspace::draftsChanged, this, &Sidebar::showDrafts);
    connect(&workspace, &Workspace::catalogChanged, this, &Sidebar::offerToUndoDeletion);
    showDrafts();
}

void Sidebar::create(TreeRow::Kind kind, const Address &near)
{
    openCreation(new CreateDialog(m_workspace, near.app.empty() ? TreeRow::Kind::App : kind, near, window()));
}

void Sidebar::overridePublic(const Address &near)
{
    openCreation(new CreateDialog(m_workspace, std::nullopt, near, window()));
}

void Sidebar::reviewSharing(const Address &address)
{
    const Catalog &catalog = m_workspace.catalog();
    review(sharingOf(catalog, address.app, address.name, !catalog.findPublicAt(address)));
}

QString Sidebar::whyNotShare(const Address &address) const
{
    if (QString missing = whyNot(m_workspace, Feature::Sharing); !missing.isEmpty())
        return missing;
    const Catalog &catalog = m_workspace.catalog();
    if (!catalog.find(address))
        return tr("Create the namespace first.");
    if (sameName(address.name, DefaultNamespace) && !spring::isShareable(address.app, address.name))
        return fill(tr("Every app has its own %1, so that name cannot be public."), DefaultNamespace);
    if (catalog.isOverride(address))
        return fill(tr("This overrides the public namespace of %1."), catalog.findPublic(address.name)->app);
    // Whoever is no admin of the app goes on to propose.
    return whyNot(m_workspace, Role::Modify, addressesOf(catalog.within({{address.app, "*", "*", address.name}})));
}

QString Sidebar::whyNotOverride() const
{
    if (QString missing = whyNot(m_workspace, Feature::Sharing); !missing.isEmpty())
        return missing;
    return std::ranges::none_of(m_workspace.catalog().publicNamespaces, &PublicNamespace::canBeOverridden)
        ? tr("No namespace is public yet.")
        : QString();
}

void Sidebar::openCreation(CreateDialog *dialog)
{
    connect(dialog, &CreateDialog::created, this,
            [this](const Address &address) { m_navigator.openNamespace(address, {}); });
    connect(dialog, &CreateDialog::reviewNeeded, this, [this](const Change &change) { review(change); });
    dialog->open();
}

bool Sidebar::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent *>(event)->key();
    const QModelIndex first = m_tree->firstNamespace();
    if (key == Qt::Key_Escape) {
        m_filter->clear();
    } else if (first.isValid() && key == Qt::Key_Down) {
        m_tree->setFocus();
        m_tree->setCurrentIndex(first);
    } else if (first.isValid() && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit m_tree->chosen(TreeModel::nodeOf(first));
    } else {
        return false;
    }
    return true;
}

std::vector<Scope> Sidebar::selectedScopes() const
{
    std::vector<Scope> scopes;
    std::ranges::transform(m_tree->selectedNodes(), std::back_inserter(scopes), &TreeRow::scope);
    return scopes;
}

void Sidebar::showMenu(const QPoint &position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto node = m_tree->nodeAt(position);
    if (const std::vector<TreeRow> chosen = m_tree->selectedNodes();
        chosen.size() > 1 && std::ranges::count(chosen, node) > 0)
        menu->addAction(iconOf(Icon::Compare), fill(tr("Show these %1 in one grid"), chosen.size()), this,
                        [this] { m_navigator.openAcross(selectedScopes(), {}); });
    else if (node && node->deleted)
        menu->addAction(iconOf(Icon::Undo), tr("Restore…"), this, [this, node] { reviewRestoration(*node); });
    else if (node)
        addNodeActions(*menu, *node);
    else
        addCreateActions(*menu, {});
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

void Sidebar::addCreateActions(QMenu &menu, const std::optional<TreeRow> &node)
{
    using enum TreeRow::Kind;
    const Address near = node ? node->address() : Address();
    const auto add = [&](Icon icon, const QString &text, TreeRow::Kind kind, const Address &address) {
        menu.addAction(iconOf(icon), text, this, [this, kind, address] { create(kind, address); });
    };
    if (node) {
        add(Icon::Namespace, tr("New namespace…"), Namespace, near);
        menu.addAction(iconOf(Icon::Link), infoOf(Command::LinkPublic).text, this,
                       [this, near] { overridePublic(near); });
        barLastLine(menu, whyNotOverride());
        add(Icon::Cluster, tr("New cluster…"), Cluster, near);
        add(Icon::Environment, tr("New environment…"), Environment, {near.app, {}});
    }
    add(Icon::App, tr("New app…"), App, {});
}

void Sidebar::addCompareActions(QMenu &menu, const TreeRow &node)
{
    using enum TreeRow::Kind;
    const Address address = node.address();
    if (node.kind() == Namespace)
        menu.addAction(iconOf(Icon::Compare), tr("Compare across environments"), this,
                       [this, address] { emit compareRequested(address); });
    else
        menu.addAction(iconOf(Icon::Compare), tr("Overview of the app"), this,
                       [this, address] { emit overviewRequested(address.app); });
    if (node.kind() != App) {
        Scope everywhere = node.scope;
        everywhere.parts.front() = "*";
        menu.addAction(iconOf(Icon::App), tr("Across apps"), this,
                       [this, everywhere] { m_navigator.openAcross({everywhere}, {}); });
    }
    menu.addAction(iconOf(Icon::Clock), tr("Activity"), this,
                   [this, node] { m_navigator.openActivity(node.scope, {}); });
    barLastLine(menu, whyNot(m_workspace, Feature::Activity));
    if (node.kind() == Namespace || node.kind() == Environment)
        menu.addAction(iconOf(Icon::ArrowUp), tr("Promote…"), this,
                       [this, node] { emit promoteRequested(node.address(), node.kind() == Environment); });
    if (node.kind() == App || node.kind() == Environment) {
        menu.addAction(iconOf(Icon::Environment), tr("Order the environments…"), this, &Sidebar::orderRequested);
        barLastLine(menu, whyNot(m_workspace, Feature::Environments));
    }
    menu.addSeparator();
}

void Sidebar::addDeliveryActions(QMenu &menu, const TreeRow &node)
{
    const Address address = node.address();
    if (node.hasGray)
        menu.addAction(iconOf(Icon::Gray), infoOf(Command::Gray).text, this,
                       [this, address] { m_navigator.openGray(address); });
    menu.addAction(iconOf(Icon::Server), infoOf(Command::Instances).text, this,
                   [this, address] { m_navigator.openInstances(address); });
    barLastLine(menu, whyNot(m_workspace, Feature::Instances));
    menu.addAction(iconOf(Icon::Public), node.publicOwner.empty() ? tr("Make public…") : tr("Make private…"), this,
                   [this, address] { reviewSharing(address); });
    barLastLine(menu, whyNotShare(address));
    menu.addSeparator();
}

void Sidebar::addNodeActions(QMenu &menu, const TreeRow &node)
{
    using enum TreeRow::Kind;
    const Address address = node.address();
    const bool isStored = !m_workspace.catalog().within(node.scope).empty();
    if (isStored)
        addCompareActions(menu, node);
    if (isStored && node.kind() == Namespace)
        addDeliveryActions(menu, node);
    if (node.kind() == Namespace) {
        menu.addAction(iconOf(Icon::History), tr("History"), this,
                       [this, address] { m_navigator.openHistory(address, {}); })
            ->setEnabled(isStored);
        barLastLine(menu, whyNot(m_workspace, Feature::History));
        menu.addAction(iconOf(Icon::Import), tr("Import a file…"), this,
                       [this, address] { m_navigator.importFile(address, {}); });
    } else if (node.kind() != Cluster) {
        menu.addAction(iconOf(Icon::Import), tr("Import a folder…"), this,
                       [this, node] { emit importFolderRequested(node.scope); });
    }
    if (node.kind() != Cluster) {
        menu.addAction(iconOf(Icon::Export), tr("Export…"), this, [this, node] { emit exportRequested(node.scope); })
            ->setEnabled(isStored);
    }
    menu.addSeparator();
    addCreateActions(menu, node);
    menu.addSeparator();
    if (node.kind() == Environment) {
        menu.addAction(
            iconOf(Icon::Lock),
            fill(node.isProtected ? tr("Stop protecting %1 in every app") : tr("Protect %1 in every app"), node.name()),
            this, [this, node] { setProtected(node.name(), !node.isProtected); });
        barLastLine(menu, whyNot(m_workspace, Role::Admin, Scope()));
        barLastLine(menu, whyNot(m_workspace, Feature::Environments));
    }
    const std::array deleteTexts{tr("Delete app…"), tr("Delete environment…"), tr("Delete cluster…"),
                                 tr("Delete namespace…")};
    menu.addAction(iconOf(Icon::Delete), deleteTexts.at(static_cast<std::size_t>(node.kind())), this,
                   [this, node] { reviewDeletion(node); })
        ->setEnabled(isStored);
    barLastLine(menu, whyNot(m_workspace, Role::Modify, addressesOf(m_workspace.catalog().within(node.scope))));
    barLastLine(menu, whyNot(m_workspace, Feature::Deletion));
}

void Sidebar::reviewDeletion(const TreeRow &node)
{
    if (const QString missing = whyNot(m_workspace, Feature::Deletion); !missing.isEmpty())
        return m_banner->showMessage(Banner::Kind::Notice, missing);
    auto change = deletionOf(m_workspace.catalog(), node.scope);
    if (change)
        m_deleting = node;
    review(std::move(change));
}

void Sidebar::reviewRestoration(const TreeRow &node)
{
    Catalog catalog = m_workspace.catalog();
    // Of the deleted namespaces that have had this address, the user chose one.
    if (!node.namespaceId.empty())
        std::erase_if(catalog.namespaces,
                      [&](const NamespaceInfo &info) { return info.deleted && info.id != node.namespaceId; });
    review(restorationOf(catalog, node.scope));
}

void Sidebar::review(Result<Change> change)
{
    m_banner->dismiss();
    if (change)
        m_navigator.reviewChange(std::move(*change), {});
    else
        m_banner->showError(change.error().message);
}

void Sidebar::offerToUndoDeletion()
{
    if (!m_deleting || !m_workspace.catalog().within(m_deleting->scope).empty())
        return;
    const TreeRow node = *std::exchange(m_deleting, {});
    m_banner->showMessage(Banner::Kind::Notice, fill(tr("%1 is deleted."), node.name()));
    if (whyNot(m_workspace, Feature::Undeletion).isEmpty())
        m_banner->addButton(tr("Undo"), [this, node] { reviewRestoration(node); });
}

void Sidebar::setProtected(const std::string &environment, bool isProtected)
{
    std::vector<Environment> environments = m_workspace.catalog().environments;
    const auto found =
        std::ranges::find_if(environments, [&](const Environment &known) { return sameName(known.name, environment); });
    (found == environments.end() ? environments.emplace_back(Environment{environment}) : *found).isProtected =
        isProtected;
    whenDone(m_workspace.backend().setEnvironments(std::move(environments)), this, [this](const Result<> &result) {
        if (!result)
            m_banner->showError(result.error().message);
    });
}

void Sidebar::showDrafts()
{
    m_drafts->setDrafts(m_workspace.drafts());
    m_draftsHeading->setText(fill(tr("Drafts (%1)"), m_drafts->count()));
    m_draftsPane->setVisible(m_drafts->count() > 0);
}

void Sidebar::openDraft(const DraftInfo &draft)
{
    m_banner->dismiss();
    if (draft.state == DraftInfo::State::Waiting)
        m_workspace.resume(draft);
    if (draft.state == DraftInfo::State::Waiting || draft.state == DraftInfo::State::Open)
        emit namespaceChosen(draft.address, draft.namespaceId);
    else
        m_banner->showMessage(Banner::Kind::Notice, DraftList::explain(draft));
}

} // namespace leto
