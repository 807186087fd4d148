<?xml version="1.0" encoding="UTF-8"?>
<dialog xmlns="urn:saltmarsh:screens" id="confirm-quit" anchor="centre">
  <label text="Confirm Quit" style="heading"/>
  <row gap="8">
    <image source="icons/confirm-quit.png"/>
    <label text="@confirm-quit.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</dialog>
