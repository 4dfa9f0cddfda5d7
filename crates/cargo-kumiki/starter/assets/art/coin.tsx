<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="coin" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="coin.png" width="64" height="16"/>
 <tile id="0" type="coin"/>
</tileset>
