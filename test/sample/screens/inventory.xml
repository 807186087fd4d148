<?xml version="1.0" encoding="UTF-8"?>
<window xmlns="urn:saltmarsh:screens" id="inventory" anchor="centre">
  <label text="Inventory" style="heading"/>
  <row gap="8">
    <image source="icons/inventory.png"/>
    <label text="@inventory.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</window>
