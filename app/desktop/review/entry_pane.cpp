#include "app/desktop/review/entry_pane.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/line_diff_view.h"
#include "core/document/key_names.h"

#include <QTabBar>

namespace leto {

EntryPane::EntryPane(QWidget *parent)
    : QWidget(parent), m_tabs(new QTabBar), m_key(new ElidedLabel), m_diff(new LineDiffView)
{
    setObjectName("entryPane");
    m_key->setFont(monoFont());
    m_tabs->setDrawBase(false);
    m_tabs->setAccessibleName(tr("Part of the entry"));
    for (const QString &name : {tr("Value"), tr("Comment"), tr("Note"), tr("Key")})
        m_tabs->addTab(name);
    connect(m_tabs, &QTabBar::currentChanged, this, &EntryPane::showTab);

    auto *header = new QWidget;
    rowIn(header, {m_key, m_tabs}, m_key)->setContentsMargins(12, 0, 0, 0);
    stackIn(this, {header, m_diff}, m_diff);
}

void EntryPane::setEntry(const Entry &entry, const QString &hunkName)
{
    if (entry == m_entry)
        return;
    m_entry = entry;
    m_key->setText(hunkName.isEmpty() ? printable(entry.key()) : hunkName);
    m_firstLine = hunkName.isEmpty() ? 1 : hunkLineOf(entry.key()).value_or(1);
    const EntryFacets facets = facetsOf(entry);
    const auto hasComment = [](const ItemPtr &item) { return item && !item->comment.empty(); };
    const QSignalBlocker blocker(m_tabs);
    m_tabs->setTabEnabled(CommentTab, hasComment(entry.base) || hasComment(entry.wanted));
    m_tabs->setTabEnabled(KeyTab, hunkName.isEmpty());
    m_tabs->setTabEnabled(NoteTab, !entry.note.empty());
    const bool keepsValue = entry.kind() == EntryKind::Update && !facets.value;
    m_tabs->setCurrentIndex(keepsValue && entry.base->key != entry.key() ? KeyTab
                                : keepsValue && facets.comment           ? CommentTab
                                                                         : ValueTab);
    showTab(m_tabs->currentIndex());
}

void EntryPane::showTab(int tab)
{
    if (tab == NoteTab)
        return m_diff->setTexts(m_entry.note, m_entry.note);
    const auto textOf = [tab](const ItemPtr &item) -> std::optional<std::string> {
        if (!item)
            return std::nullopt;
        return tab == CommentTab ? item->comment : tab == KeyTab ? item->key : item->value.shown();
    };
    m_diff->setTexts(textOf(m_entry.base), textOf(m_entry.wanted), m_firstLine);
}

} // namespace leto
