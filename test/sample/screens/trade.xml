<?xml version="1.0" encoding="UTF-8"?>
<dialog xmlns="urn:saltmarsh:screens" id="trade" anchor="centre">
  <label text="Trade" style="heading"/>
  <row gap="8">
    <image source="icons/trade.png"/>
    <label text="@trade.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</dialog>
