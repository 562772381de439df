<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-letoplan+json">
    <comment>Leto plan</comment>
    <comment xml:lang="zh_CN">Leto 计划</comment>
    <sub-class-of type="application/json"/>
    <icon name="leto"/>
    <glob pattern="*.letoplan"/>
  </mime-type>
</mime-info>
