<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexboard">
    <comment>Hexboard encounter</comment>
    <sub-class-of type="application/zip"/>
    <icon name="hexboard"/>
    <glob pattern="*.hexboard"/>
  </mime-type>
</mime-info>
