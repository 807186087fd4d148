<?xml version="1.0" encoding="UTF-8"?>
<window xmlns="urn:saltmarsh:screens" id="crafting" anchor="centre">
  <label text="Crafting" style="heading"/>
  <row gap="8">
    <image source="icons/crafting.png"/>
    <label text="@crafting.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</window>
