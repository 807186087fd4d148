<?xml version="1.0" encoding="UTF-8"?>
<dialog xmlns="urn:saltmarsh:screens" id="level-up" anchor="centre">
  <label text="Level Up" style="heading"/>
  <row gap="8">
    <image source="icons/level-up.png"/>
    <label text="@level-up.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</dialog>
