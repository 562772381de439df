#include "app/desktop/review/impact_notes.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/review/wording.h"

#include <QBoxLayout>

namespace leto {

ImpactNotes::ImpactNotes(const ChangeModel &model, QWidget *parent)
    : QWidget(parent), m_model(model), m_hidden(new Banner), m_unreleased(new Banner), m_reach(new Banner)
{
    m_hidden->setObjectName("hiddenKeys");
    m_unreleased->setObjectName("unreleased");
    m_reach->setObjectName("reach");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (Banner *banner : {m_hidden, m_unreleased, m_reach}) {
        banner->setClosable(false);
        layout->addWidget(banner);
    }
}

void ImpactNotes::setImpacts(std::vector<Impact> impacts)
{
    m_impacts = std::move(impacts);
    showHidden();
    showUnreleased();
    showReach();
}

QString ImpactNotes::loss() const
{
    std::size_t keys = 0;
    for (const Impact &impact : m_impacts)
        keys += impact.hidden.size();
    return keys == 0 ? QString() : fill(tr("Keys that the cluster's clients lose: %1."), keys);
}

QString ImpactNotes::obstacle() const
{
    if (std::ranges::all_of(m_impacts, [](const Impact &impact) { return impact.unreleased.empty(); }))
        return {};
    return tr("Nothing was submitted, because it would release edits by others that are not ticked.");
}

void ImpactNotes::showHidden()
{
    QStringList lines;
    for (const Impact &impact : m_impacts) {
        QStringList keys;
        for (const ItemPtr &item : impact.hidden)
            keys.append(inQuotes(item->key));
        if (!keys.isEmpty())
            lines.append(fill(tr("This is the first release of %1. Its clients then stop reading the default cluster, "
                                 "and lose %2."),
                              impact.address.toString(), fewOf(keys)));
    }
    if (lines.isEmpty())
        return m_hidden->dismiss();
    if (m_hidden->text() == fewLines(lines))
        return;
    m_hidden->showMessage(Banner::Kind::Danger, fewLines(lines));
    if (m_model.editing() != ChangeModel::Editing::None)
        m_hidden->addButton(tr("Cop&y them here"), [this] { emit copyRequested(); });
}

void ImpactNotes::showUnreleased()
{
    QStringList lines;
    bool areShown = true;
    for (const Impact &impact : m_impacts) {
        QStringList keys;
        for (const Entry &entry : impact.unreleased)
            keys.append(inQuotes(entry.key()));
        areShown = areShown && m_model.lacking(impact.address, impact.unreleased).empty();
        if (!keys.isEmpty())
            lines.append(fill(tr("Others have unreleased edits in %1, and Apollo would release them with yours: %2."),
                              impact.address.toShortString(), fewOf(keys)));
    }
    if (lines.isEmpty())
        return m_unreleased->dismiss();
    const QString text = fewLines(lines) + u'\n'
        + (areShown ? tr("They are the unticked entries below. Read them, and tick them if they may go out.")
                    : tr("Read them first, or ask their authors to release or revoke them."));
    if (m_unreleased->text() == text)
        return;
    m_unreleased->showMessage(Banner::Kind::Conflict, text);
    m_unreleased->addButton(areShown ? tr("I have re&ad them") : tr("&Show them"),
                            [this] { emit unreleasedRequested(); });
}

void ImpactNotes::showReach()
{
    QStringList lines;
    for (const Impact &impact : m_impacts) {
        if (!impact.reachedApps)
            continue;
        QStringList apps;
        for (const std::string &app : *impact.reachedApps)
            apps.append(printable(app));
        const std::string address = impact.address.toShortString();
        lines.append(apps.isEmpty() ? fill(tr("%1 is public: this reaches every app that reads it."), address)
                                    : fill(tr("%1 is public: this reaches %2, and any other app that reads it."),
                                           address, fewOf(apps, 12)));
    }
    if (lines.isEmpty())
        m_reach->dismiss();
    else
        m_reach->showMessage(Banner::Kind::Notice, fewLines(lines));
}

} // namespace leto
